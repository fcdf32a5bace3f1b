# Each program is a GLib test suite. test_units.py runs every one that is registered with test().
suites = {
  'chart': chart_dep,
  'comparison': core_dep,
  'core': core_dep,
  'engine': engine_dep,
  'matrix': matrix_dep,
  'profiles': engine_dep,
}

foreach name, dep : suites
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), 'samples.c', dependencies: dep),
    env: test_environment)
endforeach
