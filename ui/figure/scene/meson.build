figure_sources += files(
  'colors.c',
  'pages.c',
  'scene.c',
  'type.c',
  'wires.c',
)
