plain_tests += {
  'core/jit': {'sources': files('test-jit.c')},
  'core/jit-file': {'sources': files('test-file.c')},
  'core/shortcut': {'sources': files('test-shortcut.c'), 'dependencies': [sampler_dep]},
}
