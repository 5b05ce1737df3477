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
  dependencies: figure_alone_dep,
  link_args: '-Wl,-z,now', # so that any figure shows a function that the program lacks
  install: true,
  install_dir: module_dir,
)

late_libraries = static_library('late-libraries', 'late-libraries.c', dependencies: [gio, json_glib, capstone])

cli = executable(
  'asmprism-cli',
  files(
    'assemble.c',
    'check/check.c',
    'check/marks.c',
    'console.c',
    'disassemble.c',
    'explain.c',
    'function-list.c',
    'input.c',
    'json.c',
    'main.c',
    'module.c',
    'options.c',
    'readings.c',
    'report.c',
    'run.c',
    'screen.c',
    'sheet.c',
    'size.c',
    'terminal.c',
  ),
  course_resources,
  link_whole: [core_objects, library_objects, late_libraries],
  link_args: '-Wl,--exclude-libs,liblate-libraries.a',
  export_dynamic: true,
  link_depends: drawing,
  dependencies: [startup_dep, core_dep, json_glib],
  install: true,
)
