plain_tests += {
  'learn/lessons': {'sources': files('lessons.c'), 'dependencies': [ui_dep]},
  'learn/tables': {'sources': files('tables.c')},
}
window_tests += {'learn/pages': {'sources': files('pages.c')}}
