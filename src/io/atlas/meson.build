sources += files(
  'tb-description-frames.c',
  'tb-description-libgdx.c',
  'tb-description-references.c',
  'tb-description.c',
)

subdir('tiled')
