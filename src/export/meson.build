sources += files(
  'tb-export-atlas.c',
  'tb-export-manifest.c',
  'tb-export-png.c',
  'tb-export-report.c',
  'tb-export-summary.c',
  'tb-export-texture.c',
  'tb-export.c',
  'tb-html.c',
)

subdir('code')
