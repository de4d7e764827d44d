sources += files(
  'tb-grid-cells.c',
  'tb-grid-evidence.c',
  'tb-grid-lines.c',
  'tb-grid-search.c',
  'tb-grid-strips.c',
  'tb-grid-weights.c',
  'tb-grid.c',
)
