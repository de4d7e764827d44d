app_sources += files(
  'tb-header.c',
  'tb-sidebars.c',
  'tb-view-switcher.c',
  'tb-welcome.c',
  'tb-width-bin.c',
)
