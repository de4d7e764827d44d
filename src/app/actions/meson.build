app_sources += files(
  'tb-action-context.c',
  'tb-before-after-actions.c',
  'tb-drift.c',
  'tb-export-actions.c',
  'tb-file-chooser.c',
  'tb-file-task.c',
  'tb-open-actions.c',
  'tb-presentation.c',
  'tb-save-actions.c',
  'tb-view-actions.c',
)
