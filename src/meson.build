# Everything below the two programs is one library. A test holds its folders to their layers.
base_dep = declare_dependency(include_directories: includes, dependencies: [gio_dep, m_dep])
sources = []
libraries = [base_dep]

subdir('base')
subdir('image')
subdir('scene')
subdir('asset')
subdir('texture')
subdir('layout')
subdir('sampler')
subdir('gl')
subdir('analysis')
subdir('io')
subdir('samples')
subdir('runtime')
subdir('text')
subdir('export')
subdir('project')
subdir('report-card')
subdir('lessons')

texelbench_lib = static_library(
  'texelbench',
  sources,
  c_args: '-DEGL_NO_X11',
  link_whole: kernel_libs,
  dependencies: libraries,
)
texelbench_dep = declare_dependency(link_with: texelbench_lib, dependencies: libraries)

subdir('cli')
subdir('manual')
