sources += files(
  'tb-atlas-layout.c',
  'tb-cell.c',
)
