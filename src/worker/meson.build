opencl_dep = dependency('OpenCL', include_type: 'system')
worker_deps = [analysis_dep, opencl_dep, dependency('dl')]

worker_lib = static_library('worker',
  'backtrace.c',
  'benchmark.c',
  'buffer-pool.c',
  'buffer.c',
  'call-tracer.c',
  'channel.c',
  'cl-error.c',
  'device.c',
  'harness.c',
  'host-load.c',
  'printf-check.c',
  'program.c',
  'properties.c',
  'reservation.c',
  'sampling.c',
  'sdk.c',
  'server.c',
  'session.c',
  'staging.c',
  'step.c',
  'tally.c',
  'task.c',
  'timing.c',
  dependencies: worker_deps,
)

worker_dep = declare_dependency(link_with: worker_lib, dependencies: worker_deps)
