sources += files(
  'tb-engine-presets.c',
  'tb-engine.c',
  'tb-key-set.c',
  'tb-key-table.c',
  'tb-key.c',
  'tb-scene-keys.c',
  'tb-scene.c',
)
