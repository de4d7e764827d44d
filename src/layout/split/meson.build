sources += files(
  'tb-finest-level.c',
  'tb-split-layout.c',
  'tb-tile.c',
  'tb-uncut.c',
)
