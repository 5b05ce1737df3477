foreach name : ['assembler', 'binary', 'decoder', 'figure', 'figure-block', 'hex', 'lesson', 'listing', 'records', 'source']
  needs = name == 'figure' ? figure_dep : core_dep
  if get_option('fuzzers')
    executable('fuzz-' + name, name + '.c', dependencies: needs, link_args: '-fsanitize=fuzzer')
  else
    # Compiled all the same, so that they keep up with the code.
    static_library('fuzz-' + name, name + '.c', dependencies: needs)
  endif
endforeach
