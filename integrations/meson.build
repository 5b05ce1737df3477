install_data('asmprism.lua', install_dir: get_option('datadir') / 'asmprism/pandoc')
install_data('asmprism_sphinx.py', install_dir: get_option('datadir') / 'asmprism/sphinx')
