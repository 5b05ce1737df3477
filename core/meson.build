core_include = include_directories('.')
header_dir = get_option('includedir') / 'asmprism'

# What libasmprism is made of: the table and the codec, and what builds on them. None of it uses GLib, whose
# allocator aborts.
codec_sources = []
library_sources = []
library_args = ['-fno-semantic-interposition']
core_sources = []

# A folder includes only from those before it.
subdir('isa')
subdir('codec')
subdir('jit')
subdir('effects')
subdir('habits')
subdir('text')
subdir('explain')
subdir('stencil')
subdir('source')
subdir('object')
subdir('binary')
subdir('assemble')
subdir('program')
subdir('installed')
subdir('run')
subdir('y86')
subdir('state')
subdir('diagram')
subdir('formats')
subdir('document')
subdir('size')
subdir('builder')
subdir('learn')

library_objects = static_library(
  'prism-library',
  library_sources,
  generated_header,
  include_directories: core_include,
  link_whole: codec_objects,
  dependencies: seccomp,
  c_args: library_args,
)
library_dep = declare_dependency(
  link_with: library_objects,
  sources: generated_header,
  include_directories: [root_include, core_include],
  dependencies: seccomp,
)

library = shared_library('asmprism', link_whole: library_objects, dependencies: seccomp, soversion: 1, install: true)
install_headers('asmprism.h', install_dir: header_dir)
import('pkgconfig').generate(
  name: 'asmprism',
  description: 'An x86 encoder, decoder and JIT emitter',
  libraries: ['-L${libdir}', '-lasmprism'],
  subdirs: 'asmprism',
)

core_needs = [library_dep, glib, gio, cmark, capstone, libelf, libiberty, libm]
core_objects = static_library('prism-core', core_sources, dependencies: core_needs)
core_dep = declare_dependency(link_with: core_objects, dependencies: core_needs)
