window_tests += {'export/dialogs': {'sources': files('test-export.c')}}
