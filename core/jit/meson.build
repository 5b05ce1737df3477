library_sources += files('convention.c', 'memory.c')
