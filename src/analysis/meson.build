analysis_lib = static_library(
  'tb-analysis',
  'tb-cause-reach.c',
  'tb-cause-texels.c',
  'tb-cause-wrap.c',
  'tb-cause.c',
  'tb-cure.c',
  'tb-difference.c',
  'tb-harm.c',
  'tb-heat-map.c',
  'tb-join-profile.c',
  'tb-lab.c',
  'tb-overlap-table.c',
  'tb-reason.c',
  'tb-seam-difference.c',
  'tb-seam-levels.c',
  'tb-sweep.c',
  'tb-tileability.c',
  'tb-verdict-map.c',
  'tb-verdicts.c',
  dependencies: sampler_dep,
)

analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: sampler_dep)
