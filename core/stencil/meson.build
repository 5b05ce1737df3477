core_sources += files(
  'blanks.c',
  'of-form.c',
  'stencil.c',
)
