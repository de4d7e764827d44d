sources += files(
  'tb-atlas-file-formats.c',
  'tb-atlas-file-frames.c',
  'tb-atlas-file-libgdx.c',
  'tb-atlas-file-references.c',
  'tb-atlas-file.c',
)

subdir('ldtk')
subdir('tiled')
