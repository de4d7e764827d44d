sources += files(
  'tb-build-folder.c',
  'tb-error.c',
  'tb-parallel.c',
  'tb-path-search.c',
  'tb-path.c',
)
