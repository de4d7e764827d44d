foreach name : ['gdk-pixbuf-2.0', 'gio-unix-2.0', 'json-glib-1.0', 'libdeflate', 'libexif', 'libjpeg', 'libpng', 'libwebp', 'libwebpdemux', 'libxml-2.0', 'libzstd']
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += dependency('libtiff-4', version: '>= 4.5', include_type: 'system')
libraries += cc.find_library('gif', has_headers: 'gif_lib.h')

sources += files(
  'tb-destination.c',
  'tb-document-engine.c',
  'tb-document.c',
  'tb-foreign-file.c',
  'tb-inflate.c',
  'tb-name-set.c',
  'tb-output.c',
  'tb-scene-file.c',
  'tb-source.c',
  'tb-tree.c',
)

subdir('atlas')
subdir('container')
subdir('engine')
subdir('image')
