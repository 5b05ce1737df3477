binary_samples = files('samples.c')
if libelf.found() and libiberty.found()
  plain_tests += {'core/binary': {'sources': files('damage.c', 'functions.c', 'main.c', 'names.c') + binary_samples}}
  plain_tests += {'app/binaries': {'sources': files('../../app/test-binaries.c') + binary_samples}}
endif
