generated_header = configure_file(input: 'mnemonics.h.in', output: 'mnemonics.h', copy: true)
