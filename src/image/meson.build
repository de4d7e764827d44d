sources += files(
  'tb-alpha-state.c',
  'tb-image.c',
  'tb-srgb.c',
)
