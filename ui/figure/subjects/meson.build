figure_sources += files(
  'callouts.c',
  'choices.c',
  'code.c',
  'encodings.c',
  'footer.c',
  'one-instruction.c',
  'operation.c',
  'reference.c',
  'sketch.c',
  'subjects.c',
)
