figure_sources = files('figure.c')
subdir('scene')
subdir('writers')
subdir('pieces')
subdir('subjects')
subdir('order')
subdir('worksheet')

figure_needs = [core_dep, pangocairo]
figure_dep = declare_dependency(
  link_with: static_library('prism-figure', figure_sources, include_directories: ui_include, dependencies: figure_needs),
  include_directories: ui_include,
  dependencies: figure_needs,
)
