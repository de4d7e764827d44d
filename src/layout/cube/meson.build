sources += files(
  'tb-cube-layout.c',
  'tb-cube-ring.c',
)
