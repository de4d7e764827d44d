sources += gnome.compile_resources(
  'tb-lessons',
  meson.project_source_root() / 'data' / 'lessons' / 'lessons.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'lessons',
  c_name: 'tb_lessons',
)

sources += gnome.compile_resources(
  'tb-lesson-page-files',
  meson.project_source_root() / 'data' / 'lesson-page' / 'lesson-page.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'lesson-page',
  c_name: 'tb_lesson_page_files',
)

sources += files(
  'tb-lesson-file.c',
  'tb-lesson-page-details.c',
  'tb-lesson-page-html.c',
  'tb-lesson-page-output.c',
  'tb-lesson-page-pyramid.c',
  'tb-lesson-page-space.c',
  'tb-lesson-page-stops.c',
  'tb-lesson-page-views.c',
  'tb-lesson-page.c',
  'tb-lesson-step.c',
  'tb-lesson-text.c',
  'tb-lesson.c',
)
