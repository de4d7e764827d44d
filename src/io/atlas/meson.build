sources += files(
  'tb-atlas-file-bmfont.c',
  'tb-atlas-file-cocos.c',
  'tb-atlas-file-formats.c',
  'tb-atlas-file-frames.c',
  'tb-atlas-file-libgdx.c',
  'tb-atlas-file-load.c',
  'tb-atlas-file-references.c',
  'tb-reference-list.c',
  'tb-atlas-file-sparrow.c',
  'tb-atlas-file.c',
  'tb-font-page.c',
  'tb-font-text.c',
  'tb-plist.c',
  'tb-sprite-list.c',
)

subdir('ldtk')
subdir('tiled')
