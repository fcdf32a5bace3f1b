piglit_lib = static_library('piglit', 'argument.c', 'header.c', 'load.c', 'source.c',
  dependencies: core_dep)
piglit_dep = declare_dependency(link_with: piglit_lib, dependencies: core_dep)
