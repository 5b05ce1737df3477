# The sanitizers' run-time libraries need system calls that the filter refuses, and own the address space.
no_sanitizers = ['b_sanitize=none']
runner_library = library_objects
if get_option('b_sanitize') != 'none'
  runner_library = static_library(
    'runner-library',
    table_sources,
    codec_sources,
    library_sources,
    generated_header,
    include_directories: [root_include, core_include],
    dependencies: seccomp,
    override_options: no_sanitizers,
  )
endif

filter = custom_target(
  output: 'filter.inc',
  command: executable('make-filter', 'make-filter.c', dependencies: seccomp, override_options: no_sanitizers),
  capture: true,
)

runner_base = static_library(
  'runner-base',
  files(
    'console.c',
    'copies.c',
    'courses/carter.c',
    'courses/irvine-input.c',
    'courses/irvine-output.c',
    'courses/irvine.c',
    'courses/routines.c',
    'courses/sasm.c',
    'courses/tools.c',
  'ending.c',
    'inspect.c',
    'recorder.c',
    'runner.c',
    'sandbox.c',
    'services/allocation.c',
    'services/linux.c',
    'services/runtime.c',
    'x87.c',
  ),
  '../../core/run/cpu.c',
  filter,
  generated_header,
  include_directories: core_include,
  override_options: no_sanitizers,
)

engines = {}
if host_machine.cpu_family() == 'x86_64'
  engines += {
    'asmprism-runner': [
      files(
        'native/aside.c',
        'native/context.c',
        'native/loader.c',
        'native/main.c',
        'native/streams.c',
        'native/variables.c',
      ),
      [],
    ],
  }
endif
# Unicorn is under the GPL and slow to load, so only a second program links it.
if unicorn.found()
  engines += {
    'asmprism-emulator': [
      files(
        'emulator/floats.c',
        'emulator/guard.c',
        'emulator/imports.c',
        'emulator/machine.c',
        'emulator/main.c',
        'emulator/memory.c',
        'libc/call.c',
        'libc/data.c',
        'libc/formats.c',
        'libc/functions.c',
        'libc/heap.c',
        'libc/libc.c',
        'pc/bios-video.c',
        'pc/bios.c',
        'pc/clock.c',
        'pc/display.c',
        'pc/dos-console.c',
        'pc/dos-memory.c',
        'pc/dos.c',
        'pc/font.c',
        'pc/interrupts.c',
        'pc/keyboard.c',
        'pc/memory.c',
        'pc/palette.c',
        'pc/pc.c',
      ),
      unicorn,
    ],
  }
endif

runners = []
foreach name, parts : engines
  runners += executable(
    name,
    parts[0],
    generated_header,
    include_directories: core_include,
    dependencies: parts[1],
    link_with: [runner_base, runner_library],
    # Binding a symbol late would run the dynamic linker inside a signal handler.
    link_args: '-Wl,-z,now',
    override_options: no_sanitizers,
    install: true,
    install_dir: runner_dir,
  )
endforeach
