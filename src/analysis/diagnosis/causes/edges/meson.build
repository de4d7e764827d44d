sources += files(
  'tb-cause-border-color.c',
  'tb-cause-cube-edge.c',
  'tb-cause-cube-mismatch.c',
  'tb-cause-mip-edges.c',
  'tb-cause-not-tileable.c',
  'tb-cause-opposite-edge.c',
)
