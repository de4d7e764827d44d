sources += gnome.compile_resources(
  'tb-shaders',
  meson.project_source_root() / 'shaders' / 'shaders.gresource.xml',
  source_dir: meson.project_source_root() / 'shaders',
  c_name: 'tb_shaders',
)

libraries += dependency('epoxy', version: '>= 1.5', include_type: 'system')

sources += files(
  'tb-context.c',
  'tb-driver-info.c',
  'tb-driver-sampler.c',
  'tb-driver-texels.c',
  'tb-driver.c',
  'tb-long-footprints.c',
  'tb-program.c',
  'tb-state.c',
  'tb-target.c',
  'tb-upload.c',
  'tb-uploads.c',
)
