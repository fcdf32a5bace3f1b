subdir('faulty-icd')
subdir('rig')
subdir('unit')
