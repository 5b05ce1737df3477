plain_tests += {
  'learn/lessons': {'sources': files('lessons.c'), 'dependencies': [ui_dep]},
}
window_tests += {'learn/pages': {'sources': files('pages.c')}}
