sources += files(
  'tb-cause-anisotropic-reach.c',
  'tb-cause-atlas-neighbor.c',
  'tb-cause-mip-misaligned.c',
  'tb-cause-mip-reach.c',
  'tb-cause-missing-overlap.c',
  'tb-cause-rounding-tie.c',
)
