plain_tests += {'inspector/flips': {'sources': files('test-flips.c'), 'dependencies': [sampler_dep]}}
