analysis_lib = static_library(
  'tb-analysis',
  'tb-difference.c',
  'tb-heat-map.c',
  'tb-reason.c',
  'tb-verdict-map.c',
  'tb-verdicts.c',
  dependencies: sampler_dep,
)

analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: sampler_dep)
