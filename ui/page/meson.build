ui_sources += files(
  'actions.c',
  'document-bar.c',
  'editing.c',
  'job-bar.c',
  'lessons.c',
  'opening.c',
  'output.c',
  'page.c',
  'recent.c',
  'saving.c',
  'templates.c',
  'trail.c',
)
ui_resources += gnome.compile_resources('page-resources', 'page.gresource.xml', c_name: 'prism_page')
