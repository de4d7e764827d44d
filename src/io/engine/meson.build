libraries += dependency('yaml-0.1', include_type: 'system')

sources += files(
  'tb-atlas-file-godot.c',
  'tb-atlas-file-unity.c',
  'tb-frame-list.c',
  'tb-godot-import.c',
  'tb-godot-node.c',
  'tb-godot-reader.c',
  'tb-godot-scene.c',
  'tb-godot-text.c',
  'tb-godot-tile-map.c',
  'tb-godot-tile-set.c',
  'tb-import-file.c',
  'tb-text-edit.c',
  'tb-unity-import.c',
  'tb-unity-text.c',
)
