sources += files(
  'tb-key-table.c',
  'tb-key.c',
  'tb-scene.c',
)
