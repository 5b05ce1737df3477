plain_tests += {
  'explain/properties': {'sources': files('test-properties.c'), 'dependencies': [sampler_dep, zydis]},
  'explain/refusals': {'sources': files('test-refusals.c'), 'dependencies': [sampler_dep]},
  'explain/sentences': {'sources': files('test-sentences.c')},
  'explain/corners': {'sources': files('test-corners.c')},
  'explain/alternatives': {'sources': files('test-alternatives.c'), 'dependencies': [sampler_dep, zydis]},
  'explain/equivalents': {'sources': files('test-equivalents.c')},
  'explain/opinion': {'sources': files('test-opinion.c')},
  'explain/behaviour': {'sources': files('test-behaviour.c'), 'dependencies': [sampler_dep]},
}
