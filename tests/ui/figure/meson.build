plain_tests += {
  'figure/layout': {'sources': files('test-layout.c'), 'dependencies': [figure_dep]},
  'figure/files': {'sources': files('test-files.c'), 'dependencies': [figure_dep]},
  'figure/web': {'sources': files('test-web.c')},
}
