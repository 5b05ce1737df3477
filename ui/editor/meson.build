ui_sources += files(
  'byte-room.c',
  'colouring.c',
  'completion.c',
  'editor.c',
  'find-bar.c',
  'gutter.c',
  'header-rows.c',
  'problem-bar.c',
  'proposals.c',
  'prose.c',
  'record-colours.c',
)
ui_resources += gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'prism_editor')
