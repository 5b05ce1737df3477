screenshots = executable(
  'screenshots',
  'screenshots.c',
  include_directories: test_include,
  dependencies: [support_dep, window_support_dep],
  build_by_default: false,
)
run_target(
  'pictures',
  command: ['make-pictures', with_display.full_path(), screenshots, cli, meson.project_source_root() / 'docs/images'],
  depends: runners,
)
