cli_sources = []
cli_sources += files(
  'tb-checking.c',
  'tb-command-table.c',
  'tb-command.c',
  'tb-cures.c',
  'tb-judging.c',
  'tb-meter.c',
  'tb-signals.c',
  'tb-subject.c',
)

subdir('bench')
subdir('commands')

cli_lib = static_library('tb-cli', cli_sources, dependencies: texelbench_dep)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: texelbench_dep)
cli_exe = executable('texelbench-cli', 'main.c', dependencies: cli_dep, link_depends: translations, install: true)
