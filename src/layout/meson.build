sources += files(
  'tb-camera.c',
  'tb-draw-list.c',
  'tb-layout.c',
  'tb-snap.c',
  'tb-texture-set.c',
  'tb-texture-sets.c',
)

subdir('atlas')
subdir('split')
