sources += files(
  'tb-asset-kind.c',
  'tb-cell-uses.c',
  'tb-scan.c',
  'tb-suspect-list.c',
  'tb-suspect.c',
)
