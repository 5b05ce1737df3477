plain_tests += {'core/jit': {'sources': files('test-jit.c')}}
