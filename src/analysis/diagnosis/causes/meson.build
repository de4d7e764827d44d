subdir('edges')
subdir('engine')
subdir('reach')
subdir('texels')
