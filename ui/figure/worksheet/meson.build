figure_sources += files('lesson-pages.c', 'moodle.c', 'paper.c', 'questions.c')
