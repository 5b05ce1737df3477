ui_sources += files('figure-view.c', 'region-focus.c')
