subdir('oracle')
subdir('threads')
subdir('support')
subdir('window')

# Other drivers than llvmpipe. The second has neither GL_CLAMP nor GL_MIRROR_CLAMP_TO_EDGE.
softpipe = {'GALLIUM_DRIVER': 'softpipe'}
core_only = {
  'MESA_GL_VERSION_OVERRIDE': '3.3FC',
  'MESA_EXTENSION_OVERRIDE': '-GL_ARB_texture_mirror_clamp_to_edge -GL_EXT_texture_mirror_clamp -GL_ATI_texture_mirror_once',
}

# One line a test. FOLDER/NAME is built from FOLDER/test-NAME.c, and is known as NAME. Its options:
#   deps     what it links, besides the library, tests/support and tests/oracle
#   needs    programs that it runs
#   env      additions to its environment
#   program  an earlier test's NAME, to run that program again in another environment
#   display  true to run it under Xvfb
tests = {
  'analysis/diagnosis': {'needs': cli_exe},
  'analysis/diagnosis-art': {},
  'analysis/diagnosis-complete': {},
  'analysis/diagnosis-planted': {},
  'analysis/effects': {},
  'analysis/interlocking': {'needs': cli_exe},
  'analysis/overlap': {},
  'analysis/overlap-softpipe': {'program': 'overlap', 'env': softpipe},
  'analysis/seams': {},
  'analysis/scan': {},
  'analysis/verdicts': {'needs': cli_exe},
  'analysis/verdicts-bounds': {'needs': cli_exe},
  'analysis/verdicts-frames': {'needs': cli_exe},
  'analysis/verdicts-softpipe': {'program': 'verdicts', 'needs': cli_exe, 'env': softpipe},
  'app/help': {'deps': window_dep, 'display': true},
  'app/journeys': {'deps': window_dep, 'display': true},
  'app/wayland': {'deps': window_dep},
  'app/window': {'deps': window_dep, 'display': true},
  'app/window-exploring': {'deps': window_dep, 'display': true},
  'app/window-files': {'deps': window_dep, 'display': true},
  'app/window-lessons': {'deps': window_dep, 'display': true},
  'app/window-levels': {'deps': window_dep, 'display': true},
  'app/window-materials': {'deps': window_dep, 'display': true},
  'app/window-project': {'deps': window_dep, 'display': true},
  'app/window-settings': {'deps': window_dep, 'display': true},
  'app/window-stress': {'deps': window_dep, 'display': true},
  'app/window-student': {'deps': window_dep, 'display': true},
  'app/window-teaching': {'deps': window_dep, 'display': true},
  'asset/grid': {},
  'asset/packing': {},
  'cli/cli': {'needs': cli_exe},
  'cli/diff': {'needs': cli_exe},
  'cli/probe': {'needs': cli_exe},
  'cli/seams-cli': {'needs': cli_exe},
  'cli/subject': {'needs': cli_exe},
  'export/closed-loop': {},
  'export/code': {'needs': cli_exe, 'deps': dependency('dl')},
  'export/description-export': {'needs': cli_exe},
  'export/export': {'needs': cli_exe},
  'export/export-report': {'needs': cli_exe},
  'export/pages': {'needs': cli_exe},
  'export/tiled-export': {'needs': cli_exe},
  'gl/driver': {},
  'gl/driver-core': {'program': 'driver', 'env': core_only},
  'gl/driver-softpipe': {'program': 'driver', 'env': softpipe},
  'gl/uploads': {},
  'gl/uploads-softpipe': {'program': 'uploads', 'env': softpipe},
  'image/alpha-state': {'needs': cli_exe},
  'io/aseprite': {},
  'io/container': {'needs': cli_exe},
  'io/description': {'needs': cli_exe},
  'io/description-files': {'needs': cli_exe},
  'io/engine-files': {'needs': cli_exe},
  'io/foreign-file': {},
  'io/ldtk': {'needs': cli_exe},
  'io/image-file': {},
  'io/output': {'needs': cli_exe},
  'io/packed-sheets': {'needs': cli_exe},
  'io/png-checksums': {},
  'io/scene-file': {},
  'io/tiled': {'needs': cli_exe},
  'io/tiled-rasterizer': {'needs': cli_exe},
  'layout/atlas': {'needs': cli_exe},
  'layout/extremes': {},
  'layout/polygons': {'needs': cli_exe},
  'lessons/lesson-file': {},
  'lessons/lesson-wording': {},
  'lessons/lesson-page': {'needs': cli_exe},
  'lessons/lessons': {},
  'lessons/lessons-softpipe': {'program': 'lessons', 'env': softpipe},
  'manual/manual': {'needs': manuals},
  'manual/manual-commands': {'needs': cli_exe},
  'project/check': {'needs': cli_exe},
  'project/fix': {'needs': cli_exe},
  'project/metadata': {'needs': metadata},
  'project/source-tree': {},
  'project/translation': {'needs': cli_exe},
  'report-card/report-card': {'needs': cli_exe},
  'report-card/report-card-softpipe': {'program': 'report-card', 'needs': cli_exe, 'env': softpipe},
  'runtime/level-map': {},
  'runtime/reuse': {},
  'runtime/simulation': {'needs': cli_exe},
  'runtime/teaching': {},
  'runtime/threads': {},
  'runtime/worker': {},
  'sampler/habits': {},
  'sampler/habits-softpipe': {'program': 'habits', 'env': softpipe},
  'sampler/reference': {},
  'sampler/sampling': {},
  'samples/sample': {},
  'scene/engine': {'needs': cli_exe},
  'scene/key': {},
  'texture/levels': {},
  'texture/texture': {},
}

# Nothing of the person's own reaches a test: no display, GPU, session bus, settings, files or language.
home = meson.current_build_dir()
sealed_env = {
  # Up to GCC 13, the leak check now and then misreads a library's thread-local block, and crashes.
  'ASAN_OPTIONS': 'detect_leaks=1:intercept_tls_get_addr=0',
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
  'TSAN_OPTIONS': 'detect_deadlocks=0:suppressions="@0@"'.format(meson.current_source_dir() / 'threads/tsan.supp'),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'WAYLAND_DISPLAY': '',
  'XDG_CACHE_HOME': home / 'cache',
  'XDG_CONFIG_HOME': home / 'config',
  'XDG_DATA_HOME': home / 'data',
  'XDG_STATE_HOME': home / 'state',
}

xvfb_run = find_program('xvfb-run', required: false, disabler: true)
test_programs = {}

foreach path, options : tests
  name = path.split('/')[1]
  if 'program' in options
    program = test_programs[options['program']]
  else
    program = executable('test-' + name, path.replace('/', '/test-') + '.c', dependencies: [support_dep, options.get('deps', [])])
    test_programs += {name: program}
  endif

  has_display = options.get('display', false)
  test(
    name,
    has_display ? xvfb_run : program,
    args: has_display ? ['--auto-servernum', '--server-args=-screen 0 1600x1000x24 -noreset', program] : [],
    depends: options.get('needs', []),
    env: sealed_env + options.get('env', {}),
    # The long ones start first, so that the run does not end on one alone.
    priority: (has_display or name in ['diagnosis', 'driver', 'report-card', 'verdicts']).to_int(),
    protocol: 'tap',
    suite: name.endswith('-softpipe') ? 'softpipe' : 'main',
    timeout: 600,
  )
endforeach

executable('detect-grids', 'asset/detect-grids.c', dependencies: support_dep, build_by_default: false)

subdir('fuzz')
