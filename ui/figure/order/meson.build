figure_sources += files(
  'fulfil.c',
  'order.c',
  'recording.c',
)
