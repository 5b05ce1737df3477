window_tests += {'ui/learning': {'sources': files('courses.c', 'keeping.c', 'main.c', 'practice.c', 'tasks.c')}}
