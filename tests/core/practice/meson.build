plain_tests += {'practice/exercises': {'sources': files('test-exercises.c')}}
