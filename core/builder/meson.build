core_sources += files(
  'choices.c',
  'controls.c',
  'fitting.c',
  'fixed.c',
  'forms.c',
  'line.c',
  'proposals.c',
  'recipe.c',
  'search.c',
)
