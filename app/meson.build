subdir('runner')
subdir('cli')
subdir('window')
