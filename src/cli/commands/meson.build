cli_sources += files(
  'tb-command-bench.c',
  'tb-command-check-driver.c',
  'tb-command-compare.c',
  'tb-command-devices.c',
  'tb-command-diagnose.c',
  'tb-command-diff.c',
  'tb-command-export.c',
  'tb-command-lesson.c',
  'tb-command-probe.c',
  'tb-command-render.c',
  'tb-command-seams.c',
)
