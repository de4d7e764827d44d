sources += files(
  'tb-atlas-file-tiled.c',
  'tb-tiled-data.c',
  'tb-tiled-map.c',
  'tb-tiled-set.c',
)
