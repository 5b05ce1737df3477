plain_tests += {'core/document': {'sources': files('branches.c', 'files.c', 'hex.c', 'main.c', 'opening.c', 'stored.c', 'text-file.c')}}
subdir('disassembly')
