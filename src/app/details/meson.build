app_sources += files(
  'tb-cause-page.c',
  'tb-code-page.c',
  'tb-inspector.c',
  'tb-join-plot.c',
  'tb-overlap-view.c',
  'tb-seam-chart.c',
  'tb-seam-page.c',
  'tb-pyramid-diagram.c',
  'tb-query-bar.c',
  'tb-trace-diagram.c',
)
