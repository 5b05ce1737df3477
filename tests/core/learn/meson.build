plain_tests += {'learn/exercises': {'sources': files('test-exercises.c')}}
