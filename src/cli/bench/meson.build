cli_sources += files(
  'tb-bench-cases.c',
  'tb-bench-scaling.c',
  'tb-bench-tasks.c',
)
