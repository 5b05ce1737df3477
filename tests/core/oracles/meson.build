sampler_dep = declare_dependency(
  link_with: static_library('sampler', 'sampler.c', dependencies: support_dep),
  include_directories: include_directories('.'),
)
