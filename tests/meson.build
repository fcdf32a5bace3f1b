test_environment = {'G_SLICE': 'always-malloc'}

subdir('faulty-icd')
subdir('rig')
subdir('unit')
subdir('fuzz')
subdir('measure')
