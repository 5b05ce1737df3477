window_tests += {'ui/run': {'sources': files('panel.c')}}
