window_tests += {
  'ui/window': {
    'sources': files('access.c', 'binaries.c', 'charsets.c', 'comparing.c', 'data.c', 'editor.c', 'files.c', 'long-texts.c', 'main.c', 'random.c', 'recovery.c', 'session.c', 'starting.c', 'tints.c', 'unfolding.c', 'window.c'),
    'depends': [window, desktop_file, metainfo_file],
  },
  'ui/desktop': {
    'sources': files('desktop/desktop.c', 'desktop/input.c', 'desktop/learning.c', 'desktop/monkey.c', 'desktop/stepping.c'),
    'dependencies': dependency('gtk4-x11', include_type: 'system'),
  },
}
