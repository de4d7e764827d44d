sources += files(
  'tb-alpha.c',
  'tb-compression.c',
  'tb-file-levels.c',
  'tb-prepared-image.c',
  'tb-mip-sinc.c',
  'tb-mip.c',
  'tb-pyramid.c',
  'tb-texture-set.c',
  'tb-texture-sets.c',
  'tb-texture.c',
)
