json_dep = dependency('json-glib-1.0', include_type: 'system')

cli_lib = static_library(
  'tb-cli',
  'tb-bench-cases.c',
  'tb-bench-scaling.c',
  'tb-bench-tasks.c',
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
  'tb-subject.c',
  dependencies: [engine_dep, json_dep],
)

cli_dep = declare_dependency(link_with: cli_lib, dependencies: [engine_dep, json_dep])
cli_exe = executable('texelbench-cli', 'main.c', dependencies: cli_dep, link_depends: translations, install: true)
