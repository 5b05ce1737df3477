core_sources += files(
  'detection.c',
  'dialect.c',
  'explain.c',
  'instruction.c',
  'language.c',
  'load.c',
  'machine.c',
  'records.c',
  'run.c',
  'source.c',
)
