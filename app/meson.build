module_dir = get_option('libdir') / 'asmprism'

# meson has fs.relative_to() only from 1.3.
startup_args = []
foreach name, folder : {
  'DATA': get_option('datadir') / 'asmprism',
  'LOCALE': get_option('localedir'),
  'MODULES': module_dir,
}
  relative = run_command(
    python,
    '-c',
    'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  startup_args += '-D@0@_FROM_BINDIR="@1@"'.format(name, relative.stdout())
endforeach

startup_dep = declare_dependency(
  link_with: static_library(
    'startup',
    'startup.c',
    c_args: startup_args,
    include_directories: root_include,
    dependencies: glib,
  ),
  include_directories: include_directories('.'),
)

subdir('runner')
subdir('cli')
subdir('window')
