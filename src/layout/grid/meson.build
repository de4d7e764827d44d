sources += files(
  'tb-grid-layout.c',
)
