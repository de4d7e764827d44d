sources += files(
  'tb-atlas-file-tiled.c',
  'tb-tiled-data.c',
  'tb-tiled-faces.c',
  'tb-tiled-file.c',
  'tb-tiled-image.c',
  'tb-tiled-map.c',
  'tb-tiled-nodes.c',
  'tb-tiled-orientation.c',
  'tb-tiled-renumber.c',
  'tb-tiled-rewrite.c',
  'tb-tiled-set.c',
)
