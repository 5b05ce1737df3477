figure_sources += files(
  'formats.c',
  'html.c',
  'markup.c',
  'sequence.c',
  'svg.c',
  'tikz.c',
)
figure_sources += gnome.compile_resources('web-files', 'web/web.gresource.xml', source_dir: 'web', c_name: 'prism_web')
