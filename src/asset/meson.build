sources += files(
  'tb-asset.c',
  'tb-atlas.c',
  'tb-face.c',
  'tb-material.c',
  'tb-packing.c',
  'tb-regions.c',
)

subdir('grid')
