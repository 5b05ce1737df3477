cli_sources = files('main.c')
foreach name : ['options', 'report', 'input', 'json', 'terminal', 'explain', 'assemble', 'disassemble', 'run', 'figure', 'worksheet']
  if fs.exists(name + '.c')
    cli_sources += files(name + '.c')
  endif
endforeach
cli = executable('asmprism-cli', cli_sources, dependencies: [figure_dep, json_glib], install: true)
