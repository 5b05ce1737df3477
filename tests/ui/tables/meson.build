plain_tests += {'ui/table-cells': {'sources': files('cells.c')}}
window_tests += {'ui/tables': {'sources': files('page.c')}}
