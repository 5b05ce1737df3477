data_resources += gnome.compile_resources('lessons-resources', 'lessons.gresource.xml', c_name: 'prism_lessons')
