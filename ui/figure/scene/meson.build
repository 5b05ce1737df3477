figure_sources += files(
  'colors.c',
  'pages.c',
  'routes.c',
  'scene.c',
  'type.c',
)
