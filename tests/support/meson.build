support_dep = declare_dependency(
  link_with: static_library('test-support', 'support.c', dependencies: [core_dep, gio]),
  dependencies: [core_dep, gio],
)
