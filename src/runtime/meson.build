sources += files(
  'tb-arguments-line.c',
  'tb-arguments.c',
  'tb-contact-sheet.c',
  'tb-devices.c',
  'tb-diagnosis.c',
  'tb-gallery.c',
  'tb-history.c',
  'tb-judgement.c',
  'tb-level-map.c',
  'tb-level-numbers.c',
  'tb-navigation.c',
  'tb-query-kind.c',
  'tb-result.c',
  'tb-risk.c',
  'tb-runtime.c',
  'tb-seam-queries.c',
  'tb-simulation.c',
  'tb-texture-space.c',
  'tb-timing.c',
  'tb-worker.c',
)

subdir('comparisons')
