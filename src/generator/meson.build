generator_deps = [
  declare_dependency(include_directories: src_include),
  dependency('glib-2.0', include_type: 'system'),
]

generator_lib = static_library('generator',
  'edit.c',
  'evaluate.c',
  'expression-value.c',
  'expression-writer.c',
  'feature.c',
  'generate.c',
  'memory.c',
  'operation.c',
  'print-code.c',
  'print-file.c',
  'scope.c',
  'shrink.c',
  'statement-writer.c',
  'tidy.c',
  'tree.c',
  'type.c',
  'writer.c',
  dependencies: generator_deps,
)

generator_dep = declare_dependency(link_with: generator_lib, dependencies: generator_deps)
