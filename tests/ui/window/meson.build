window_tests += {
  'ui/window': {
    'sources': files('access.c', 'data.c', 'editor.c', 'files.c', 'main.c', 'random.c', 'recovery.c', 'session.c', 'window.c'),
    'depends': [window, desktop_file, metainfo_file],
  },
}
