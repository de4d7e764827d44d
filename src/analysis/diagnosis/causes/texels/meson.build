sources += files(
  'tb-cause-alpha-fringe.c',
  'tb-cause-alpha-thinning.c',
  'tb-cause-block-compression.c',
  'tb-cause-gamma-mips.c',
  'tb-cause-incomplete-texture.c',
  'tb-cause-normal-as-color.c',
)
