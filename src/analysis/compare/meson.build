sources += files(
  'tb-difference.c',
  'tb-heat-map.c',
  'tb-reason.c',
  'tb-verdict-bounds.c',
  'tb-verdict-edges.c',
  'tb-verdict-map.c',
  'tb-verdicts.c',
)
