ui_sources += files(
  'form-list.c',
  'reference.c',
  'reveal.c',
  'table-cell.c',
  'table-slide.c',
  'table-view.c',
  'tables-page.c',
)
ui_resources += gnome.compile_resources('tables-resources', 'tables.gresource.xml', c_name: 'prism_tables')
