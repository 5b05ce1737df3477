core_sources += files(
  'practice/diagnosis.c',
  'practice/exercise.c',
  'practice/marking.c',
  'practice/patterns.c',
  'tables/modrm.c',
  'tables/opcodes.c',
  'tables/registers.c',
  'tables/tables.c',
)
