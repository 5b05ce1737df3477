ui_include = include_directories('.')

# Defines figure_dep, which needs no GTK: the command line draws with it too.
subdir('figure')

ui_sources = []
ui_resources = []
subdir('dialogs')
subdir('model')
subdir('editor')
subdir('dropdowns')
subdir('inspector')
subdir('running')
subdir('machine')
subdir('tables')
subdir('learning')
subdir('export')
subdir('overview')
subdir('page')
subdir('window')

ui_needs = [figure_dep, gtk, adwaita, sourceview]
ui_dep = declare_dependency(
  link_with: static_library('prism-ui', ui_sources, dependencies: ui_needs),
  # Resources register themselves from constructors, which a plain archive would drop.
  link_whole: static_library('prism-resources', ui_resources + data_resources, dependencies: gio),
  dependencies: ui_needs,
)
