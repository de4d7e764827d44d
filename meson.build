project(
  'texelbench',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'io.github.texelbench.Texelbench'

# By this file a program knows that it runs from the build folder.
build_marker = 'texelbench-uninstalled'
configure_file(output: build_marker, configuration: {})

config = configuration_data()
config.set_quoted('TB_APP_ID', app_id)
config.set_quoted('TB_VERSION', meson.project_version())
config.set_quoted('TB_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('TB_SCHEMADIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
config.set_quoted('TB_BUILD_MARKER', build_marker)
config.set10('TB_HAS_GUI', get_option('gui'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  # A fused multiply-add rounds once where two operations round twice, so results would vary by processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Texelbench"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wswitch-enum',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

includes = include_directories('.', 'src')
m_dep = cc.find_library('m')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')

subdir('po')
subdir('src')

if get_option('gui')
  subdir('data')
  subdir('src/app')
else
  # The tests that need one of these drop out.
  app_dep = disabler()
  app_exe = disabler()
  metadata = disabler()
endif

if get_option('tests')
  subdir('tests')
endif
