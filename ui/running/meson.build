ui_sources += files(
  'call-editor.c',
  'console-view.c',
  'run-panel.c',
  'run-summary.c',
  'run-task.c',
  'screen-view.c',
)
ui_resources += gnome.compile_resources('run-resources', 'run.gresource.xml', c_name: 'prism_run')
