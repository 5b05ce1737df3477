editor_styles = []
foreach name : ['asmprism-dark.xml', 'asmprism-light.xml']
  editor_styles += fs.copyfile(name, install: true, install_dir: datadir / 'asmprism/styles')
endforeach
