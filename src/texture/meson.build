sources += files(
  'tb-alpha.c',
  'tb-compression.c',
  'tb-file-levels.c',
  'tb-mip-sinc.c',
  'tb-mip.c',
  'tb-prepared-image.c',
  'tb-pyramid.c',
  'tb-texture.c',
)
