sources += files(
  'tb-change-wording.c',
  'tb-code-listing.c',
  'tb-engine-controls.c',
  'tb-engine-wording.c',
  'tb-explanation.c',
  'tb-fix-wording.c',
  'tb-habit-wording.c',
  'tb-help.c',
  'tb-level-wording.c',
  'tb-seam-wording.c',
  'tb-wording.c',
)
