chart_deps = [core_dep, dependency('pangocairo', include_type: 'system')]

chart_lib = static_library('chart',
  'axis.c',
  'bars.c',
  'canvas.c',
  'curves.c',
  'legend.c',
  'poster.c',
  'roofs.c',
  'sparsity.c',
  'spot.c',
  dependencies: chart_deps,
)

chart_dep = declare_dependency(link_with: chart_lib, dependencies: chart_deps)
