data_resources = [gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'prism_data')]
data_folder = meson.current_build_dir()
datadir = get_option('datadir')
subdir('lessons')
subdir('styles')

po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop.in',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

# The shared copy is for gsettings and dconf-editor. The window reads a compiled one of its own, and so starts
# under any prefix, whether or not anything has compiled that prefix's schemas.
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
compiled_schema = custom_target(
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  depends: editor_styles, # whoever needs the schema from this folder needs these too
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', meson.current_source_dir()],
  install: true,
  install_dir: datadir / 'asmprism',
)
