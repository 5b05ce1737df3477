plain_tests += {
  'learn/course': {'sources': files('test-course.c') + course_resources, 'depends': [drawing, translations]},
  'learn/exercises': {'sources': files('test-exercises.c')},
  'learn/marking': {'sources': files('test-marking.c') + course_resources},
  'learn/reading': {'sources': files('test-reading.c')},
  'learn/review': {'sources': files('test-review.c')},
}
