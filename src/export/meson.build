export_lib = static_library('export', 'csv.c', 'file.c', dependencies: core_dep)
export_dep = declare_dependency(link_with: export_lib, dependencies: core_dep)
