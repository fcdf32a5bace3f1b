export_lib = static_library('export',
  'csv.c',
  'evidence.c',
  'file.c',
  'html.c',
  'markdown.c',
  'picture.c',
  'privacy.c',
  'report.c',
  'reproducer.c',
  gnome.compile_resources('export', 'export.gresource.xml'),
  dependencies: [chart_dep, table_dep],
)

# Whole, because nothing refers to the resources by name.
export_dep = declare_dependency(link_whole: export_lib, dependencies: [chart_dep, table_dep])
