plain_tests += {'core/stencil': {'sources': files('test-stencils.c')}}
