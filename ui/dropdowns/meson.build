ui_sources += files(
  'builder.c',
  'control-view.c',
  'line-bar.c',
  'mnemonic-picker.c',
  'register-grid.c',
  'wrap-layout.c',
)
ui_resources += gnome.compile_resources('builder-resources', 'builder.gresource.xml', c_name: 'prism_builder')
