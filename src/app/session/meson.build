app_sources += files(
  'tb-drift.c',
  'tb-file-task.c',
  'tb-loader.c',
  'tb-session-lesson.c',
  'tb-session.c',
  'tb-query.c',
  'tb-watcher.c',
)
