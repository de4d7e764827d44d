sources += files(
  'tb-camera.c',
  'tb-draw-list.c',
  'tb-finest-level.c',
  'tb-layout.c',
  'tb-snap.c',
)

subdir('atlas')
subdir('cube')
subdir('split')
