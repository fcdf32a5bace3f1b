present_deps = [analysis_dep, dependency('pangocairo', include_type: 'system')]

present_lib = static_library('present',
  'chart/axis.c',
  'chart/bars.c',
  'chart/canvas.c',
  'chart/chart-page.c',
  'chart/curves.c',
  'chart/hit-area.c',
  'chart/legend.c',
  'chart/roofline-chart.c',
  'chart/sparsity.c',
  'table/changes.c',
  'table/figures.c',
  'table/system.c',
  'table/table.c',
  'text/caption.c',
  'text/comparison-text.c',
  'text/hosts-text.c',
  'text/install-hints.c',
  'text/sparse-text.c',
  'text/verdict.c',
  dependencies: present_deps,
)

present_dep = declare_dependency(link_with: present_lib, dependencies: present_deps)
