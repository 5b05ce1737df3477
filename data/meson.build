data_resources = []
subdir('lessons')
