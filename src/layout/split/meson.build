sources += files(
  'tb-tile.c',
  'tb-uncut.c',
)
