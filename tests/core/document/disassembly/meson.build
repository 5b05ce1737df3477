plain_tests += {'core/disassembly': {'sources': files('comes-back.c', 'listings.c', 'main.c', 'names.c', 'objects.c')}}
