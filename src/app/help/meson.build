# The pages of docs/ that are for users, in the order of the manual's list, and their pictures.
help_pages = [
  'window.md',
  'settings.md',
  'glossary.md',
  'lessons.md',
  'mip-levels.md',
  'check.md',
  'diagnosis.md',
  'seams.md',
  'atlases.md',
  'engines.md',
  'engine-habits.md',
  'verdicts.md',
  'simulated-gpus.md',
  'report-card.md',
  'formats.md',
  'export.md',
  'keys.md',
  'commands.md',
  'performance.md',
]
help_pictures = [
  'images/before-after.png',
  'images/causes.png',
  'images/inspector.png',
  'images/seams.png',
]

help_config = {
  'TB_HELP_PAGES': '"@0@"'.format(' '.join(help_pages)),
}
configure_file(output: 'tb-help-config.h', configuration: help_config)

help_resource_list = configure_file(
  input: 'help.gresource.xml.in',
  output: 'help.gresource.xml',
  configuration: {'FILES': '</file><file>'.join(help_pages + help_pictures)},
)

app_sources += gnome.compile_resources(
  'tb-help-resources',
  help_resource_list,
  source_dir: meson.project_source_root() / 'docs',
  c_name: 'tb_help',
  extra_args: '--manual-register',
)
app_sources += files(
  'tb-help-actions.c',
  'tb-help-page.c',
  'tb-help-search.c',
  'tb-help-view.c',
  'tb-help-window.c',
)
