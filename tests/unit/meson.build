# Each program is a GLib test suite. test_units.py runs every one that is registered with test().
suites = {'core': core_dep, 'matrix': matrix_dep, 'engine': engine_dep, 'profiles': engine_dep}
if get_option('gui')
  suites += {'chart': chart_dep}
endif

foreach name, dep : suites
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), 'samples.c', dependencies: dep))
endforeach
