app_sources += files(
  'tb-gallery-window.c',
  'tb-lesson-bar.c',
  'tb-report-window.c',
)
