course_resources = gnome.compile_resources('course-resources', 'course.gresource.xml', c_name: 'prism_course')
data_resources += course_resources

data_resources += gnome.compile_resources('lessons-resources', 'lessons.gresource.xml', c_name: 'prism_lessons')
