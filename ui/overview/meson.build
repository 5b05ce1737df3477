ui_sources += files(
  'catalogue.c',
  'function-row.c',
  'function-view.c',
  'path-bar.c',
  'place-list.c',
  'sidebar.c',
  'size-details.c',
  'size-panel.c',
)
ui_resources += gnome.compile_resources('overview-resources', 'overview.gresource.xml', c_name: 'prism_overview')
