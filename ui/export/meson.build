ui_sources += files('command.c', 'figure-dialog.c', 'figure-task.c', 'preview.c', 'worksheet-dialog.c', 'worksheet-work.c')
ui_resources += gnome.compile_resources('export-resources', 'export.gresource.xml', c_name: 'prism_export')
