subdir('compare')
subdir('diagnosis')
subdir('seams')
