foreach name : ['asmprism-dark.xml', 'asmprism-light.xml']
  configure_file(input: name, output: name, copy: true, install_dir: datadir / 'asmprism/styles')
endforeach
