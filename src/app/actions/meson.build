app_sources += files(
  'tb-export-actions.c',
  'tb-file-chooser.c',
  'tb-open-actions.c',
  'tb-save-actions.c',
  'tb-view-actions.c',
)
