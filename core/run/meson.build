core_sources += files('cpu.c', 'options.c', 'result.c', 'trace.c')
