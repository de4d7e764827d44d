oracle_lib = static_library(
  'oracle',
  'oracle-geometry.c',
  'oracle-sampler.c',
  'oracle.c',
  include_directories: '..',
  dependencies: core_dep,
)
