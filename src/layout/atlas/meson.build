sources += files(
  'tb-cell.c',
)
