core_sources += files('dialect.c', 'explain.c', 'instruction.c', 'load.c', 'records.c')
