sources += files(
  'tb-key-table.c',
  'tb-key.c',
  'tb-scene-keys.c',
  'tb-scene.c',
)
