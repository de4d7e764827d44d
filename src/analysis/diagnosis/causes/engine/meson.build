sources += files(
  'tb-cause-derivative-jump.c',
  'tb-cause-edge-coverage.c',
  'tb-cause-geometry-gap.c',
  'tb-cause-grid-mismatch.c',
  'tb-cause-msaa-extrapolation.c',
  'tb-cause-uv-precision.c',
)
