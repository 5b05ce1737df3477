core_sources += files('diagnosis.c', 'exercise.c', 'marking.c', 'patterns.c')
