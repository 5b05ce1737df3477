plain_tests += {'inspector/flips': {'sources': files('test-flips.c'), 'dependencies': [sampler_dep]}}
window_tests += {'inspector/inspector': {'sources': files('test-inspector.c')}}
