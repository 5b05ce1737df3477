startup_dep = declare_dependency(
  link_with: static_library('startup', 'startup.c', dependencies: core_dep),
  include_directories: include_directories('.'),
)

subdir('runner')
subdir('cli')
subdir('window')
