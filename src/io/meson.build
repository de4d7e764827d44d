io_deps = [core_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')]

io_lib = static_library(
  'tb-io',
  dependencies: io_deps,
)

io_dep = declare_dependency(link_with: io_lib, dependencies: io_deps)
