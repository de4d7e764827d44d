sources += files(
  'tb-join-profile.c',
  'tb-overlap-table.c',
  'tb-seam-difference.c',
  'tb-seam-levels.c',
  'tb-seam-polygon.c',
  'tb-tileability.c',
)
