sources += files(
  'tb-report-card-anisotropy.c',
  'tb-report-card-edges.c',
  'tb-report-card-exam.c',
  'tb-report-card-filtering.c',
  'tb-report-card-lod.c',
  'tb-report-card-mipmaps.c',
  'tb-report-card-modes.c',
  'tb-report-card.c',
)
