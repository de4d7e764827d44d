sources += files(
  'tb-assessment.c',
  'tb-before-after.c',
  'tb-level-comparison.c',
  'tb-remark.c',
)
