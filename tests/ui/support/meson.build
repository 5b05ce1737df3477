with_display = find_program('with-display')
window_support_dep = declare_dependency(
  link_with: static_library(
    'window-harness',
    'harness.c',
    'leaks.c',
    'widgets.c',
    c_args: '-DHARNESS_DATA_FOLDER="@0@"'.format(data_folder),
    include_directories: test_include,
    dependencies: [support_dep, ui_dep],
  ),
  sources: compiled_schema,
  dependencies: ui_dep,
)
