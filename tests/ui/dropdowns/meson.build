window_tests += {'ui/dropdowns': {'sources': files('test-builder.c')}}
