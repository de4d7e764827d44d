sources += files(
  'tb-finest-level.c',
  'tb-tile.c',
  'tb-uncut.c',
)
