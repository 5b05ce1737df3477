ui_sources += files(
  'glossary.c',
  'lesson-bar.c',
  'lessons-menu.c',
  'lessons.c',
  'practice-page.c',
)
ui_resources += gnome.compile_resources('learn-resources', 'learn.gresource.xml', c_name: 'prism_learn')
