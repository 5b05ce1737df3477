foreach name : ['assembler', 'binary', 'decoder', 'figure-block', 'hex', 'lesson', 'records', 'source']
  if get_option('fuzzers')
    executable('fuzz-' + name, name + '.c', dependencies: core_dep, link_args: '-fsanitize=fuzzer')
  else
    # Compiled all the same, so that they keep up with the code.
    static_library('fuzz-' + name, name + '.c', dependencies: core_dep)
  endif
endforeach
