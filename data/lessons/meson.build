course_resources = gnome.compile_resources('course-resources', 'course.gresource.xml', c_name: 'prism_course')
data_resources += course_resources
