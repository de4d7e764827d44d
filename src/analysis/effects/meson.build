sources += files(
  'tb-effect.c',
  'tb-need-setups.c',
  'tb-need.c',
  'tb-survey.c',
)
