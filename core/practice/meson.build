core_sources += files(
  'diagnosis.c',
  'exercise.c',
  'marking.c',
  'patterns.c',
  'tables-modrm.c',
  'tables-opcodes.c',
  'tables-registers.c',
  'tables.c',
)
