ui_sources += files('choosers.c', 'dialogs.c')
