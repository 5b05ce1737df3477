figure_sources += files(
  'code.c',
  'encodings.c',
  'one-instruction.c',
  'operation.c',
  'reference.c',
  'sketch.c',
  'subjects.c',
)
