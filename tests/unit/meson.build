# Each program is a GLib test suite. test_units.py runs every one that is registered with test().
foreach name : ['chart', 'comparison', 'core', 'engine', 'matrix', 'profiles']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), 'samples.c',
    dependencies: [engine_dep, present_dep]), env: test_environment)
endforeach
