app_sources += files(
  'tb-controls.c',
  'tb-key-row.c',
  'tb-atlas-preview.c',
)
