figure_needs = [core_dep, pangocairo]
figure_dep = declare_dependency(include_directories: ui_include, dependencies: figure_needs)
