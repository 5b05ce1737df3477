core_sources += files('dialect.c', 'explain.c', 'instruction.c', 'load.c', 'machine.c', 'records.c', 'run.c')
core_sources += files('../practice/tables.c', '../practice/tables-modrm.c', '../practice/tables-opcodes.c', '../practice/tables-registers.c')
