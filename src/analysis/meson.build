subdir('compare')
subdir('diagnosis')
subdir('effects')
subdir('seams')
