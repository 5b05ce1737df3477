plain_tests += {
  'size/size': {'sources': files('binaries.c', 'main.c', 'overlap.c', 'programs.c', '../oracles/zydis.c'), 'dependencies': zydis},
}
