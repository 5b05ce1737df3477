library_sources += files(
  'candidates.c',
  'decode.c',
  'encode.c',
  'fields.c',
  'prefixes.c',
  'sample.c',
  'spell.c',
  'verify.c',
)
install_headers('decode.h', 'encode.h', 'encoding.h', 'spell.h', install_dir: header_dir / 'codec')
