resources = gnome.compile_resources(
  'tb-resources',
  meson.project_source_root() / 'ui' / 'ui.gresource.xml',
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'tb',
  extra_args: '--manual-register',
)

gui_deps = [
  texelbench_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('md4c', include_type: 'system'),
  declare_dependency(
    compile_args: ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2'],
  ),
]

app_sources = []
app_sources += files(
  'tb-application.c',
  'tb-compat.c',
  'tb-shortcuts.c',
  'tb-window-state.c',
  'tb-window.c',
)

subdir('actions')
subdir('details')
subdir('help')
subdir('learn')
subdir('project')
subdir('session')
subdir('settings')
subdir('shell')
subdir('views')
subdir('widgets')

app_lib = static_library('tb-app', app_sources, resources, dependencies: gui_deps)
app_dep = declare_dependency(link_with: app_lib, sources: compiled_schemas, dependencies: gui_deps)
app_exe = executable('texelbench', 'main.c', dependencies: app_dep, link_depends: translations, install: true)
