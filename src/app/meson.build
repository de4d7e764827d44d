resources = gnome.compile_resources(
  'tb-resources',
  meson.project_source_root() / 'ui' / 'ui.gresource.xml',
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'tb',
  extra_args: '--manual-register',
)

gui_deps = [
  engine_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  declare_dependency(
    compile_args: ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2'],
  ),
]

app_lib = static_library(
  'tb-app',
  'tb-application.c',
  'tb-canvas.c',
  'tb-caption.c',
  'tb-cause-page.c',
  'tb-choice-list.c',
  'tb-code-page.c',
  'tb-compat.c',
  'tb-controls.c',
  'tb-drift.c',
  'tb-errand.c',
  'tb-export-actions.c',
  'tb-file-chooser.c',
  'tb-gallery-window.c',
  'tb-inspector.c',
  'tb-join-plot.c',
  'tb-key-row.c',
  'tb-legend-chart.c',
  'tb-legend.c',
  'tb-loader.c',
  'tb-offer-row.c',
  'tb-open-actions.c',
  'tb-overlap-view.c',
  'tb-paint.c',
  'tb-pane-input.c',
  'tb-pane.c',
  'tb-pyramid-board.c',
  'tb-report-window.c',
  'tb-save-actions.c',
  'tb-seam-chart.c',
  'tb-seam-page.c',
  'tb-session.c',
  'tb-shortcuts.c',
  'tb-stage.c',
  'tb-study-bar.c',
  'tb-study.c',
  'tb-trace-diagram.c',
  'tb-view-actions.c',
  'tb-view.c',
  'tb-window.c',
  resources,
  dependencies: gui_deps,
)

app_dep = declare_dependency(link_with: app_lib, dependencies: gui_deps)
app_exe = executable('texelbench', 'main.c', dependencies: app_dep, install: true)
