install_man('asmprism.1', 'asmprism-cli.1')
install_data('completion.bash', rename: 'asmprism-cli', install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completion.zsh', rename: '_asmprism-cli', install_dir: get_option('datadir') / 'zsh/vendor-completions')
install_subdir('../docs', strip_directory: true, install_dir: get_option('datadir') / 'doc/asmprism')
