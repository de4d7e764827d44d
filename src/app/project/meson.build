app_sources += files(
  'tb-asset-list.c',
  'tb-asset-row.c',
  'tb-engine-row.c',
  'tb-project-check.c',
  'tb-repair-task.c',
)
