# One line a test. NAME is built from test-NAME.c. Its options:
#   deps     what it links, besides src/core and tests/support
#   needs    programs that it runs
#   env      additions to its environment
#   program  an earlier test's NAME, to run that program again in another environment
#   display  true to run it under Xvfb
tests = {
  'image-file': {'deps': [io_dep]},
  'sample': {'deps': [io_dep]},
  'source-tree': {},
}

subdir('support')

# Nothing of the person's own reaches a test: no display, GPU, session bus, settings, files or language.
home = meson.current_build_dir() / 'home'
sealed_env = {
  'ASAN_OPTIONS': 'detect_leaks=1',
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  'DISPLAY': '',
  'GALLIUM_DRIVER': 'llvmpipe',
  'GDK_BACKEND': 'x11',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GTK_A11Y': 'none',
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'HOME': home,
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'lsan.supp'),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'WAYLAND_DISPLAY': '',
  'XDG_CACHE_HOME': home / 'cache',
  'XDG_CONFIG_HOME': home / 'config',
  'XDG_DATA_HOME': home / 'data',
  'XDG_STATE_HOME': home / 'state',
}

xvfb_run = find_program('xvfb-run', required: false, disabler: true)
test_programs = {}

foreach name, options : tests
  if 'program' in options
    program = test_programs[options['program']]
  else
    program = executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep, options.get('deps', [])])
    test_programs += {name: program}
  endif

  has_display = options.get('display', false)
  test(
    name,
    has_display ? xvfb_run : program,
    args: has_display ? ['--auto-servernum', '--server-args=-screen 0 1600x1000x24 -noreset', program] : [],
    depends: options.get('needs', []),
    env: sealed_env + options.get('env', {}),
    protocol: 'tap',
    timeout: 300,
  )
endforeach
