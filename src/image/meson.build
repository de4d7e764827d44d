sources += files(
  'tb-alpha-state.c',
  'tb-cube-net.c',
  'tb-cube.c',
  'tb-dilate.c',
  'tb-image.c',
  'tb-srgb.c',
)
