core_lib = static_library(
  'tb-core',
  'tb-camera.c',
  'tb-draw-list.c',
  'tb-error.c',
  'tb-image.c',
  'tb-key-table.c',
  'tb-key.c',
  'tb-layout.c',
  'tb-mip.c',
  'tb-parallel.c',
  'tb-scene.c',
  'tb-srgb.c',
  'tb-texture-set.c',
  'tb-texture.c',
  include_directories: includes,
  dependencies: [gio_dep, m_dep],
)

core_dep = declare_dependency(
  link_with: core_lib,
  include_directories: includes,
  dependencies: [gio_dep, m_dep],
)
