# Each target runs under libFuzzer, or else as a property test under property.c.
load_matrix_dep = declare_dependency(sources: 'load-matrix.c', dependencies: matrix_dep)
targets = {
  'boeing': [load_matrix_dep],
  'edges': [load_matrix_dep],
  'kernel': [kernel_file_dep],
  'matrix': [load_matrix_dep],
  'npy': [npy_dep],
  'npz': [load_matrix_dep],
  'profile': [kinds_dep],
  # Not whole, so that the target's own tunnel takes the place of the engine's.
  'remote': [declare_dependency(link_with: [kinds_lib, engine_lib], dependencies: [engine_deps, export_dep])],
  'run': [kinds_dep],
  'worker': [kinds_dep],
}

foreach name, deps : targets
  sources = [name + '.c', 'fuzz.c', 'mutate.c']
  if get_option('libfuzzer')
    executable('fuzz-' + name, sources, 'libfuzzer.c', dependencies: deps, link_args: '-fsanitize=fuzzer')
  else
    test('fuzz-' + name, executable('fuzz-' + name, sources, 'property.c', dependencies: deps),
      env: test_environment + {'SEEDS': meson.current_source_dir() / 'seeds' / name})
  endif
endforeach
