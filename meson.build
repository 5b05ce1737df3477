project(
  'asmprism',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
python = find_program('python3')

app_id = 'org.asmprism.AsmPrism'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="asmprism"',
  '-DG_LOG_DOMAIN="AsmPrism"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wformat-security',
  language: 'c',
)

config = configuration_data()
config.set_quoted('PRISM_APP_ID', app_id)
config.set_quoted('PRISM_VERSION', meson.project_version())
config.set_quoted('PRISM_BINDIR', get_option('prefix') / get_option('bindir'))

module_dir = get_option('libdir') / 'asmprism'
runner_dir = get_option('libexecdir') / 'asmprism'
foreach name, folder : {
  'DATA': get_option('datadir') / 'asmprism',
  'LOCALE': get_option('localedir'),
  'MODULES': module_dir,
  'RUNNERS': runner_dir,
}
  # meson has fs.relative_to() only from 1.3.
  relative = run_command(
    python,
    '-c',
    'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  config.set_quoted('PRISM_@0@_FROM_BINDIR'.format(name), relative.stdout())
endforeach

# As system headers, since newer GLib's string macros shadow their own variables when calls are nested.
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio = dependency('gio-2.0')
json_glib = dependency('json-glib-1.0')
cmark = dependency('libcmark')
capstone = dependency('capstone', version: '>= 4', include_type: 'system')
seccomp = dependency('libseccomp')
unicorn = dependency('unicorn', version: '>= 2', required: get_option('unicorn'))
libelf = dependency('libelf', required: get_option('libelf'))
demangle_header = cc.has_header('libiberty/demangle.h') ? 'libiberty/demangle.h' : 'demangle.h'
libiberty = cc.find_library('iberty', has_headers: demangle_header, required: get_option('libiberty'))
pangocairo = dependency('pangocairo')
gtk = dependency('gtk4', version: '>= 4.8')
adwaita = dependency('libadwaita-1', version: '>= 1.2')
sourceview = dependency('gtksourceview-5')
libm = cc.find_library('m')

config.set10('PRISM_HAVE_UNICORN', unicorn.found())
config.set10('PRISM_HAVE_LIBELF', libelf.found())
config.set10('PRISM_HAVE_LIBIBERTY', libiberty.found())
config.set_quoted('PRISM_DEMANGLE_HEADER', demangle_header)
configure_file(output: 'config.h', configuration: config)
root_include = include_directories('.')

subdir('core')
subdir('data')
subdir('ui')
subdir('app')
subdir('po')
subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
