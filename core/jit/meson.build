library_sources += files('context.c', 'convention.c', 'emit.c', 'finalize.c', 'labels.c', 'memory.c')
install_headers('context.h', 'convention.h', 'operands.h', install_dir: header_dir / 'jit')
