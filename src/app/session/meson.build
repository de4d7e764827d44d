app_sources += files(
  'tb-drift.c',
  'tb-errand.c',
  'tb-loader.c',
  'tb-session-lesson.c',
  'tb-session.c',
  'tb-study.c',
  'tb-watcher.c',
)
