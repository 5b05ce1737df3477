plain_tests += {'core/codec': {'sources': files('test-codec.c')}}
