app_sources += files(
  'tb-atlas-preview.c',
  'tb-controls.c',
  'tb-effect-note.c',
  'tb-key-row-entries.c',
  'tb-key-row.c',
  'tb-key-slider.c',
  'tb-level-row.c',
  'tb-source-card.c',
  'tb-varies-check.c',
)
