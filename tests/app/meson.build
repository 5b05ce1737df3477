test_env.set('ASMPRISM_MESON', find_program('meson').full_path())
test_env.set('ASMPRISM_PREFIX', get_option('prefix'))
plain_tests += {'app/installed': {'sources': files('test-installed.c'), 'depends': [window, library, translations, desktop_file, metainfo_file]}}
plain_tests += {'app/authors': {'sources': files('test-authors.c')}}
plain_tests += {'app/teaching': {'sources': files('test-teaching.c'), 'dependencies': json_glib, 'depends': drawing}}
plain_tests += {'app/start': {'sources': files('test-start.c')}}
plain_tests += {'app/assemble': {'sources': files('test-assemble.c')}}
plain_tests += {'app/explain': {'sources': files('test-explain.c'), 'dependencies': json_glib}}
plain_tests += {'app/run': {'sources': files('test-run.c'), 'dependencies': json_glib}}
plain_tests += {'app/scripts': {'sources': files('test-scripts.c'), 'depends': drawing}}
plain_tests += {'app/figures': {'sources': files('test-figures.c'), 'depends': drawing}}
plain_tests += {'app/size': {'sources': files('test-size.c'), 'dependencies': json_glib}}
