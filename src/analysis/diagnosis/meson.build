sources += files(
  'tb-cause.c',
  'tb-cure-padding.c',
  'tb-cure-search.c',
  'tb-cure.c',
  'tb-data-texture.c',
  'tb-error-stats.c',
  'tb-experiment.c',
  'tb-leak.c',
  'tb-sweep.c',
  'tb-tour.c',
  'tb-trial-renderer.c',
)

subdir('causes')
