# Each program is a GLib test suite. test_units.py runs every one that is registered with test().
suites = [
  'analysis/test-cause-list',
  'analysis/test-comparison',
  'analysis/test-stress-result',
  'analysis/test-fold',
  'analysis/test-health',
  'analysis/test-roofs',
  'analysis/test-statistics',
  'base/test-record',
  'base/test-secrets',
  'base/test-text',
  'base/test-typed-input',
  'capture/test-directives',
  'engine/test-context-ids',
  'engine/test-deadline',
  'engine/test-dispute',
  'engine/test-profiles',
  'engine/test-run-writer',
  'engine/test-sdk-sandbox',
  'engine/test-sensors',
  'engine/test-sweep',
  'engine/test-verdicts',
  'export/test-excerpt',
  'export/test-failing-line',
  'formats/test-agreement',
  'formats/test-data-files',
  'formats/test-kernel-reach',
  'formats/test-matrix',
  'formats/test-npy',
  'formats/test-tables',
  'formats/test-traits',
  'generator/test-generator',
  'kinds/test-outputs',
  'model/test-device-name',
  'model/test-number-format',
  'present/test-chart',
  'present/test-document',
  'present/test-sparse-advice',
]

samples_lib = static_library('samples', 'samples.c', dependencies: analysis_dep)
foreach suite : suites
  name = suite.split('/')[1]
  test(name, executable(name, suite + '.c', link_with: samples_lib, dependencies: [kinds_dep]),
    env: test_environment)
endforeach

foreach name : ['test-sparse-layouts', 'test-tiling', 'test-wgmma-tiling']
  test(name, executable(name, 'benchmarks' / name + '.c', dependencies: benchmarks_dep),
    env: test_environment)
endforeach

# These link the worker's code, but load no SDK.
test('test-builtin', executable('test-builtin', 'benchmarks/test-builtin.c', dependencies: benchmarks_dep),
  env: test_environment)
test('test-steps', executable('test-steps', 'worker/test-steps.c', dependencies: worker_dep),
  env: test_environment)

test('test-terminal-table',
  executable('test-terminal-table', 'cli/test-terminal-table.c',
    '../../src/cli/print/terminal-table.c', '../../src/cli/print/terminal.c',
    dependencies: kinds_dep),
  env: test_environment)
