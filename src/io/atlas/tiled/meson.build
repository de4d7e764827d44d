sources += files(
  'tb-description-tiled.c',
  'tb-tiled-data.c',
  'tb-tiled-map.c',
  'tb-tiled-set.c',
)
