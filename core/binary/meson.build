core_sources += files(
  'binary.c',
  'callers.c',
  'code.c',
  'demangle.c',
  'flow.c',
  'functions.c',
  'referents.c',
  'start-up.c',
  'stubs.c',
  'symbols.c',
)
