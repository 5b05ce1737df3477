ui_sources += files(
  'builder.c',
  'choices.c',
  'control-view.c',
  'controls.c',
  'fitting.c',
  'line-bar.c',
  'mnemonic-picker.c',
  'recipe.c',
  'search.c',
  'wrap-layout.c',
)
ui_resources += gnome.compile_resources('builder-resources', 'builder.gresource.xml', c_name: 'prism_builder')
