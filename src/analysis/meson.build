analysis_lib = static_library(
  'tb-analysis',
  'tb-difference.c',
  'tb-heat-map.c',
  'tb-join-profile.c',
  'tb-overlap-table.c',
  'tb-reason.c',
  'tb-seam-cure.c',
  'tb-seam-levels.c',
  'tb-tileability.c',
  'tb-verdict-map.c',
  'tb-verdicts.c',
  dependencies: sampler_dep,
)

analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: sampler_dep)
