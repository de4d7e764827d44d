sources += files(
  'tb-quad-layout.c',
)
