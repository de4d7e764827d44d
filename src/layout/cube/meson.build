sources += files(
  'tb-cube-net.c',
  'tb-cube.c',
)
