plain_tests += {
  'learn/course': {'sources': files('test-course.c') + course_resources, 'depends': drawing},
  'learn/exercises': {'sources': files('test-exercises.c')},
}
