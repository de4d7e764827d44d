app_sources += files(
  'tb-gallery-window.c',
  'tb-lesson-chooser.c',
  'tb-lesson-controls.c',
  'tb-lesson-details.c',
  'tb-lesson-display.c',
  'tb-lesson-export.c',
  'tb-lesson-panel.c',
  'tb-lesson-progress.c',
  'tb-lesson-sheet.c',
  'tb-report-window.c',
)
