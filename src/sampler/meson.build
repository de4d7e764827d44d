kernel_sources = files('tb-kernel.c')

# name: [label, lanes, compiler flags]
kernels = {'baseline': [host_machine.cpu_family() == 'x86_64' ? 'SSE2' : 'portable', 4, []]}
if host_machine.cpu_family() == 'x86_64'
  kernels += {
    'avx2': ['AVX2', 8, ['-mavx2']],
    'avx512': ['AVX-512', 16, ['-mavx512f', '-mavx512dq']],
  }
endif

kernel_libs = []
foreach name, kernel : kernels
  kernel_libs += static_library(
    'tb-kernel-' + name,
    kernel_sources,
    c_args: kernel[2] + [
      '-DTB_KERNEL=tb_kernel_' + name,
      '-DTB_KERNEL_NAME="@0@"'.format(kernel[0]),
      '-DTB_LANES=@0@'.format(kernel[1]),
    ],
    dependencies: base_dep,
  )
endforeach

sources += files(
  'tb-multisample.c',
  'tb-raster.c',
  'tb-reference.c',
  'tb-shading.c',
  'tb-trace.c',
)
