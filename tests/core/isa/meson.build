plain_tests += {'core/isa': {'sources': files('test-isa.c')}}
