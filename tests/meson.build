test_include = include_directories('.')
test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  # For ./dev sanitize. GLib's own allocator would hide faults and leaks.
  'G_SLICE': 'always-malloc',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'ASMPRISM_CLI': cli.full_path(),
  'ASMPRISM_CC': '@0@ -fsanitize=@1@'.format(cc.cmd_array()[-1], get_option('b_sanitize')).replace('-fsanitize=none', ''),
})

# Each folder adds GLib test programs to these: {'suite/name': {'sources': files(...), 'dependencies': [...]}}.
# Dependencies are optional, and so is 'depends', for targets that the test runs.
plain_tests = {}
window_tests = {}

foreach folder : [
  'support',
  'core/isa',
  'core/codec',
  'core/oracles',
  'core/text',
  'core/explain',
  'core/stencil',
  'core/program',
  'core/habits',
  'core/jit',
  'core/run',
  'core/y86',
  'core/state',
  'core/learn',
  'core/document',
  'core/binary',
  'core/size',
  'core/builder',
  'ui/figure',
  'ui/support',
  'ui/window',
  'ui/dropdowns',
  'ui/inspector',
  'ui/running',
  'ui/tables',
  'ui/learning',
  'ui/export',
  'app',
  'pictures',
  'bench',
  'fuzz',
]
  subdir(folder)
endforeach

foreach path, spec : plain_tests + window_tests
  has_window = path in window_tests
  program = executable(
    'test-' + path.replace('/', '-'),
    spec['sources'],
    include_directories: test_include,
    dependencies: [support_dep, spec.get('dependencies', []), has_window ? window_support_dep : []],
  )
  env = test_env
  suppressions = meson.current_source_dir() / (has_window ? 'window-leaks.supp' : 'plain-leaks.supp')
  env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + suppressions)
  test(
    fs.name(path),
    has_window ? with_display : program,
    args: has_window ? [program] : [],
    suite: fs.parent(path),
    protocol: 'tap',
    env: env,
    depends: [cli, runners, spec.get('depends', [])],
    timeout: 300,
  )
endforeach
