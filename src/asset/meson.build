sources += files(
  'tb-asset.c',
  'tb-atlas.c',
  'tb-cutout.c',
  'tb-face.c',
  'tb-material.c',
  'tb-packing.c',
  'tb-polygon.c',
  'tb-regions.c',
)

subdir('grid')
