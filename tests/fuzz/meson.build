if not get_option('fuzzers')
  subdir_done()
endif

foreach name : ['assembler', 'decoder', 'hex', 'records']
  executable('fuzz-' + name, name + '.c', dependencies: core_dep, link_args: '-fsanitize=fuzzer')
endforeach
