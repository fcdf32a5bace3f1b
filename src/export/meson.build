export_lib = static_library('export',
  'csv.c',
  'file.c',
  'html.c',
  'json.c',
  'junit.c',
  'markdown.c',
  'picture.c',
  'sheet.c',
  'bug-report/evidence.c',
  'bug-report/excerpt.c',
  'bug-report/failing-line.c',
  'bug-report/origins.c',
  'bug-report/privacy.c',
  'bug-report/report.c',
  'bug-report/reproducer.c',
  'bug-report/tracker.c',
  gnome.compile_resources('export', 'export.gresource.xml'),
  dependencies: [present_dep, kernel_file_dep, matrix_dep],
)

# Whole, because nothing refers to the resources by name.
export_dep = declare_dependency(link_whole: export_lib, dependencies: [present_dep, kernel_file_dep, matrix_dep])
