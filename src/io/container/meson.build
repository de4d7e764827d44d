sources += files(
  'tb-container-dds.c',
  'tb-container-ktx-writer.c',
  'tb-container-ktx.c',
  'tb-container.c',
  'tb-texel-format.c',
)
