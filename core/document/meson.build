core_sources += files(
  'accumulator.c',
  'branches.c',
  'document.c',
  'explain.c',
  'figure-block.c',
  'files.c',
  'functions.c',
  'overlap.c',
  'run.c',
  'site.c',
  'x86.c',
  'y86.c',
)
