sources += files(
  'tb-code-engines.c',
  'tb-code-explicit.c',
  'tb-code-gl.c',
  'tb-code-writing.c',
  'tb-code.c',
)
