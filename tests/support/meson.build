support_deps = [texelbench_dep, glib_order_dep]

support_lib = static_library(
  'test-support',
  'tb-test-art.c',
  'tb-test-claim.c',
  'tb-test-cli.c',
  'tb-test-defect.c',
  'tb-test-diagnosis.c',
  'tb-test-draw.c',
  'tb-test-folder.c',
  'tb-test-map.c',
  'tb-test-project.c',
  'tb-test-scene.c',
  'tb-test-sheet.c',
  'tb-test-tool.c',
  'tb-test-verdicts.c',
  c_args: '-DTB_TEST_CLI="@0@"'.format(cli_exe.full_path()),
  include_directories: '..',
  dependencies: support_deps,
)

support_dep = declare_dependency(link_with: [support_lib, oracle_lib], dependencies: support_deps)
