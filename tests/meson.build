subdir('faulty-icd')
subdir('unit')
