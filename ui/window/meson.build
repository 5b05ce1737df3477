ui_sources += files(
  'application.c',
  'deferred.c',
  'head-start.c',
  'function-flap.c',
  'help.c',
  'layout.c',
  'mode.c',
  'new-window.c',
  'accessible-names.c',
  'other-files.c',
  'pages.c',
  'run-actions.c',
  'shortcuts.c',
  'title.c',
  'window.c',
)
ui_resources += gnome.compile_resources('window-resources', 'window.gresource.xml', c_name: 'prism_window')
