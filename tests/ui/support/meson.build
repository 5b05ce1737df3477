with_display = find_program('with-display')
window_support_dep = ui_dep
