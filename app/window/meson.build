# meson has fs.relative_to() only from 1.3.
window_args = []
foreach name, folder : {'DATA': get_option('datadir') / 'asmprism', 'LOCALE': get_option('localedir')}
  relative = run_command(
    python,
    '-c',
    'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
    get_option('prefix') / folder,
    get_option('prefix') / get_option('bindir'),
    check: true,
  )
  window_args += '-D@0@_FROM_BINDIR="@1@"'.format(name, relative.stdout())
endforeach

window = executable(
  'asmprism',
  'main.c',
  c_args: window_args,
  dependencies: ui_dep,
  link_depends: compiled_schema,
  install: true,
)
