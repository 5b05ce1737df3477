plain_tests += {
  'core/run': {
    'sources': files(
      'agreement.c',
      'console.c',
      'courses.c',
      'dosbox.c',
      'emulator.c',
      'findings.c',
      'library.c',
      'linux.c',
      'main.c',
      'options.c',
      'pc.c',
      'processes.c',
      'programs.c',
      'real.c',
      'running.c',
      'sandbox.c',
      'steps.c',
    ),
    'dependencies': json_glib,
  },
}
