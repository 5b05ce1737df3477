core_sources += files(
  'c-library.c',
  'loader.c',
  'lookup.c',
  'object.c',
  'relocation.c',
  'segments.c',
)
