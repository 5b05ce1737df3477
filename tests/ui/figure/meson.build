plain_tests += {
  'figure/layout': {'sources': files('scenes.c', 'test-layout.c'), 'dependencies': [figure_dep]},
  'figure/subjects': {'sources': files('scenes.c', 'test-subjects.c'), 'dependencies': [figure_dep]},
  'figure/fit': {'sources': files('scenes.c', 'test-fit.c'), 'dependencies': [figure_dep]},
  'figure/files': {'sources': files('test-files.c'), 'dependencies': [figure_dep]},
  'figure/web': {'sources': files('test-web.c')},
}
