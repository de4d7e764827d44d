datadir = get_option('datadir')

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

# The window reads this copy when it runs from the build folder.
compiled_schemas = gnome.compile_schemas(depend_files: app_id + '.gschema.xml')

# suffix: [type, folder]
translated_data = {
  'desktop': ['desktop', 'applications'],
  'metainfo.xml': ['xml', 'metainfo'],
  'mime.xml': ['xml', 'mime/packages'],
}
metadata = []
foreach suffix, kind : translated_data
  metadata += i18n.merge_file(
    input: '@0@.@1@.in'.format(app_id, suffix),
    output: '@0@.@1@'.format(app_id, suffix),
    type: kind[0],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / kind[1],
  )
endforeach

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
