json_dep = dependency('json-glib-1.0', include_type: 'system')

cli_exe = executable(
  'texelbench-cli',
  'main.c',
  'tb-command-bench.c',
  'tb-command-check-driver.c',
  'tb-command-compare.c',
  'tb-command-devices.c',
  'tb-command-diagnose.c',
  'tb-command-export.c',
  'tb-command-probe.c',
  'tb-command-render.c',
  'tb-command-seams.c',
  'tb-command.c',
  'tb-judging.c',
  dependencies: [engine_dep, json_dep],
  install: true,
)
