model_deps = [base_dep]

model_lib = static_library('model',
  'attempt.c',
  'call-trace.c',
  'catalogue.c',
  'csr.c',
  'plan.c',
  'protocol.c',
  'row.c',
  'run.c',
  'scalar.c',
  'status.c',
  'system.c',
  'tuning.c',
  dependencies: model_deps,
)

model_dep = declare_dependency(link_with: model_lib, dependencies: model_deps)
