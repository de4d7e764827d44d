app_sources += files(
  'tb-job-cache.c',
  'tb-query.c',
  'tb-session-before.c',
  'tb-session-engine.c',
  'tb-session-lesson.c',
  'tb-session-load.c',
  'tb-session-material.c',
  'tb-session-saved.c',
  'tb-session.c',
  'tb-task.c',
  'tb-watcher.c',
)
