cli = executable(
  'asmprism-cli',
  files(
    'assemble.c',
    'disassemble.c',
    'explain.c',
    'figure.c',
    'input.c',
    'json.c',
    'main.c',
    'options.c',
    'report.c',
    'run.c',
    'terminal.c',
    'worksheet.c',
  ),
  dependencies: [startup_dep, figure_dep, json_glib],
  install: true,
)
