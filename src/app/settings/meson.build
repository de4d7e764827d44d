app_sources += files(
  'tb-atlas-preview.c',
  'tb-controls.c',
  'tb-key-row.c',
  'tb-level-row.c',
  'tb-varies-check.c',
)
