plain_tests += {
  'explain/properties': {'sources': files('test-properties.c'), 'dependencies': [sampler_dep, zydis]},
  'explain/sentences': {'sources': files('test-sentences.c')},
  'explain/command': {'sources': files('test-command.c'), 'dependencies': [json_glib]},
}
