engine_deps = [analysis_dep, gl_dep, io_dep]

engine_lib = static_library(
  'tb-engine',
  'tb-arguments.c',
  'tb-devices.c',
  'tb-engine.c',
  'tb-explanation.c',
  'tb-help.c',
  'tb-history.c',
  'tb-judgement.c',
  'tb-level-map.c',
  'tb-navigation.c',
  'tb-report-card-anisotropy.c',
  'tb-report-card-edges.c',
  'tb-report-card-exam.c',
  'tb-report-card-filtering.c',
  'tb-report-card-lod.c',
  'tb-report-card-mipmaps.c',
  'tb-report-card-modes.c',
  'tb-report-card.c',
  'tb-result.c',
  'tb-seam-studies.c',
  'tb-seam-timing.c',
  'tb-seam-wording.c',
  'tb-study-kind.c',
  'tb-timing.c',
  'tb-wording.c',
  'tb-worker.c',
  dependencies: engine_deps,
)

engine_dep = declare_dependency(link_with: engine_lib, dependencies: engine_deps)
