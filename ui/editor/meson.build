ui_sources += files(
  'branch-arrows.c',
  'byte-room.c',
  'colouring.c',
  'completion.c',
  'editor.c',
  'find-bar.c',
  'gutter.c',
  'indenting.c',
  'long-lines.c',
  'matches.c',
  'problem-bar.c',
  'row-drawing.c',
  'row-keys.c',
  'rows.c',
  'scrolling.c',
  'tints.c',
)
ui_resources += gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'prism_editor')
