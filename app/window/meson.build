window = executable(
  'asmprism',
  'main.c',
  dependencies: [startup_dep, ui_dep],
  link_depends: compiled_schema,
  install: true,
)
