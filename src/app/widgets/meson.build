app_sources += files(
  'tb-choice-list.c',
  'tb-offer-row.c',
  'tb-paint.c',
  'tb-scroll.c',
  'tb-toasts.c',
  'tb-view.c',
)
