make_shortcuts = executable(
  'make-shortcuts',
  'make-shortcuts.c',
  generated_header,
  include_directories: core_include,
  link_with: codec_objects,
)
library_sources += [
  custom_target(output: 'shortcuts.c', command: make_shortcuts, capture: true),
  files(
    'calls.c',
    'context.c',
    'convention.c',
    'elf-writer.c',
    'emit-operands.c',
    'emit.c',
    'finalize.c',
    'given-names.c',
    'labels.c',
    'memory.c',
  ),
]
install_headers('context.h', 'convention.h', 'operands.h', install_dir: header_dir / 'jit')
