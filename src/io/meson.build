io_deps = [core_dep]
foreach name : ['gdk-pixbuf-2.0', 'gio-unix-2.0', 'json-glib-1.0', 'libdeflate', 'libexif', 'libjpeg', 'libpng', 'libwebp', 'libwebpdemux', 'libxml-2.0', 'libzstd']
  io_deps += dependency(name, include_type: 'system')
endforeach
io_deps += dependency('libtiff-4', version: '>= 4.5', include_type: 'system')
io_deps += cc.find_library('gif', has_headers: 'gif_lib.h')

io_lib = static_library(
  'tb-io',
  'tb-container-dds.c',
  'tb-container-ktx-writer.c',
  'tb-container-ktx.c',
  'tb-container.c',
  'tb-deep-image.c',
  'tb-description-frames.c',
  'tb-description-libgdx.c',
  'tb-description-references.c',
  'tb-description-tiled.c',
  'tb-description.c',
  'tb-destination.c',
  'tb-document.c',
  'tb-gallery.c',
  'tb-image-file-bmp.c',
  'tb-image-file-decoding.c',
  'tb-image-file-gif.c',
  'tb-image-file-jpeg.c',
  'tb-image-file-pixbuf.c',
  'tb-image-file-png.c',
  'tb-image-file-pnm.c',
  'tb-image-file-tga.c',
  'tb-image-file-tiff.c',
  'tb-image-file-webp.c',
  'tb-image-file.c',
  'tb-lesson-file.c',
  'tb-output.c',
  'tb-path-search.c',
  'tb-path.c',
  'tb-png-note.c',
  'tb-png-writer.c',
  'tb-sample-exhibits.c',
  'tb-sample-leaves.c',
  'tb-sample-sky.c',
  'tb-sample-terrain.c',
  'tb-sample-tile-set.c',
  'tb-sample-uv-grid.c',
  'tb-sample.c',
  'tb-scene-file.c',
  'tb-source.c',
  'tb-texel-format.c',
  'tb-tiled-data.c',
  'tb-tiled-map.c',
  'tb-tiled-set.c',
  'tb-tree.c',
  dependencies: io_deps,
)

io_dep = declare_dependency(link_with: io_lib, dependencies: io_deps)
