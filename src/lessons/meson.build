sources += gnome.compile_resources(
  'tb-lessons',
  meson.project_source_root() / 'data' / 'lessons' / 'lessons.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'lessons',
  c_name: 'tb_lessons',
)

sources += files(
  'tb-lesson-file.c',
  'tb-lesson-step.c',
  'tb-lesson-text.c',
  'tb-lesson.c',
)
