figure_sources = files('figure.c')
subdir('scene')
subdir('writers')
subdir('pieces')
subdir('subjects')
subdir('order')
subdir('worksheet')

# Without core's code, which the command line's module gets from the program that loads it.
figure_needs = [core_dep.partial_dependency(compile_args: true, includes: true, sources: true), gio, libm, pangocairo]
figure_alone_dep = declare_dependency(
  link_with: static_library('prism-figure', figure_sources, include_directories: ui_include, dependencies: figure_needs),
  include_directories: ui_include,
  dependencies: figure_needs,
)
figure_dep = declare_dependency(dependencies: [figure_alone_dep, core_dep])
