if not get_option('benchmarks')
  subdir_done()
endif

add_languages('cpp', native: false)
executable(
  'bench',
  files('asmjit.cpp', 'bench.c', 'binaries.c', 'decode.c', 'emit.c', 'growth.c', 'main.c', 'marking.c', 'processes.c', 'running.c'),
  include_directories: test_include,
  dependencies: [core_dep, gio, cc.find_library('Zydis'), cc.find_library('asmjit'), cc.find_library('rt')],
)
executable(
  'bench-window',
  files('bench.c', 'running.c', 'window/actions.c', 'window/answers.c', 'window/growth.c', 'window/main.c', 'window/texts.c'),
  include_directories: test_include,
  dependencies: [support_dep, window_support_dep],
)
executable('first-frame', 'window/first-frame.c', c_args: '-DDATA_FOLDER="@0@"'.format(data_folder), dependencies: ui_dep)
executable('empty-frame', 'window/first-frame.c', dependencies: adwaita)
executable(
  'bench-jit',
  files('bench.c', 'jit/asmjit.cpp', 'jit/asmprism.c', 'jit/main.c'),
  generated_header,
  include_directories: [test_include, core_include],
  link_with: library,
  dependencies: [glib, cc.find_library('asmjit'), cc.find_library('rt')],
)
