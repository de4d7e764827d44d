sources += files(
  'tb-camera.c',
  'tb-draw-list.c',
  'tb-incompleteness.c',
  'tb-layout.c',
  'tb-quad.c',
  'tb-snap.c',
  'tb-texture-set.c',
  'tb-texture-sets.c',
)

subdir('atlas')
subdir('cube')
subdir('grid')
subdir('quad')
subdir('split')
