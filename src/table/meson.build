table_lib = static_library('table',
  'changes.c',
  'figures.c',
  'system.c',
  'table.c',
  dependencies: core_dep,
)

table_dep = declare_dependency(link_with: table_lib, dependencies: core_dep)
