matrix_deps = [model_dep, dependency('libarchive', version: '>= 3.6', include_type: 'system')]

matrix_lib = static_library('matrix',
  'assemble.c',
  'entries.c',
  'header.c',
  'lines.c',
  'matrix-market.c',
  'matrix.c',
  'number.c',
  'sort.c',
  'stream.c',
  'summary.c',
  'tar.c',
  'unpack.c',
  dependencies: matrix_deps,
)

matrix_dep = declare_dependency(link_with: matrix_lib, dependencies: matrix_deps)
