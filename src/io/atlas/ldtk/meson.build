sources += files(
  'tb-atlas-file-ldtk.c',
  'tb-ldtk-level.c',
  'tb-ldtk-paths.c',
  'tb-ldtk-picture.c',
  'tb-ldtk-project.c',
  'tb-ldtk-rewrite.c',
  'tb-ldtk-set.c',
  'tb-ldtk-uses.c',
  'tb-level-note.c',
)
