plain_tests += {'ui/recipe': {'sources': files('test-recipe.c'), 'dependencies': [ui_dep]}}
window_tests += {'ui/builder': {'sources': files('test-builder.c')}}
