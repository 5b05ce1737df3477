core_sources += files('dialect.c', 'explain.c', 'instruction.c', 'load.c', 'machine.c', 'records.c', 'run.c')
