core_sources += files(
  'compiled/coff.c',
  'compiled/compiled.c',
  'compiled/eh-frame.c',
  'compiled/intake.c',
  'compiled/mapping.c',
  'compiled/mz.c',
  'compiled/pe.c',
  'foreign.c',
  'hex-rows.c',
  'hex-words.c',
  'hex.c',
  'listings/draft.c',
  'listings/listing.c',
  'listings/objdump.c',
  'listings/oops.c',
  'listings/perf.c',
  'listings/rows.c',
  'output.c',
  'readers.c',
  'text.c',
  'x86-records.c',
)
if libelf.found()
  core_sources += files('compiled/archive.c', 'compiled/elf-segments.c', 'compiled/elf-tables.c', 'compiled/elf.c')
endif
