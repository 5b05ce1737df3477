core_sources += files('measure.c', 'memo.c', 'of-binary.c', 'of-program.c', 'report.c', 'shorter.c', 'tally.c', 'words.c')
