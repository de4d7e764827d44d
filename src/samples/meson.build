sources += files(
  'tb-glyph.c',
  'tb-sample-exhibits.c',
  'tb-sample-hexagons.c',
  'tb-sample-leaves.c',
  'tb-sample-paint.c',
  'tb-sample-pixel-art.c',
  'tb-sample-road.c',
  'tb-sample-sky.c',
  'tb-sample-terrain.c',
  'tb-sample-tile-set.c',
  'tb-sample-uv-grid.c',
  'tb-sample.c',
)
