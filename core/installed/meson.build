core_sources += files('folders.c')
