window_tests += {'ui/running': {'sources': files('panel.c')}, 'ui/screen': {'sources': files('screen.c')}}
