kernel_file_deps = [model_dep]

kernel_file_lib = static_library('kernel_file',
  'argument.c',
  'header.c',
  'load.c',
  'source.c',
  dependencies: kernel_file_deps,
)

kernel_file_dep = declare_dependency(link_with: kernel_file_lib, dependencies: kernel_file_deps)
