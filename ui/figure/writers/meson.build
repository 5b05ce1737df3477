figure_sources += files(
  'formats.c',
  'markup.c',
  'sequence.c',
  'svg.c',
  'tikz.c',
)
