cli_shared = static_library('cli-shared', 'input.c', 'options.c', 'report.c', dependencies: [core_dep, json_glib])

# Cairo and Pango take longer to load than most commands take to run, so only the commands that draw load them.
drawing = shared_module(
  'drawing',
  files(
    'drawing/batch.c',
    'drawing/blocks.c',
    'drawing/figure.c',
    'drawing/one-figure.c',
    'drawing/request.c',
    'drawing/try-figure.c',
    'drawing/worksheet.c',
  ),
  name_prefix: '',
  link_with: cli_shared,
  dependencies: figure_dep,
  install: true,
  install_dir: module_dir,
)

cli = executable(
  'asmprism-cli',
  files('assemble.c', 'check/check.c', 'check/marks.c', 'console.c', 'disassemble.c', 'explain.c', 'function-list.c', 'json.c', 'main.c', 'module.c', 'readings.c', 'run.c', 'screen.c', 'sheet.c', 'terminal.c'),
  course_resources,
  link_with: cli_shared,
  link_depends: drawing,
  dependencies: [startup_dep, core_dep, json_glib],
  install: true,
)
