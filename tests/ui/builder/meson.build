plain_tests += {'ui/recipe': {'sources': files('test-recipe.c'), 'dependencies': [ui_dep]}}
