oracle_lib = static_library(
  'oracle',
  'oracle-atlas.c',
  'oracle-cube.c',
  'oracle-geometry.c',
  'oracle-habits.c',
  'oracle-sampler.c',
  'oracle-texture.c',
  'oracle.c',
  include_directories: '..',
  dependencies: texelbench_dep,
)
