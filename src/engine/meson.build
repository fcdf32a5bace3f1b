multiarch = run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()

engine_lib = static_library('engine',
  'advice.c',
  'backend.c',
  'campaign.c',
  'check.c',
  'deadline.c',
  'diagnosis.c',
  'discovery.c',
  'finding.c',
  'home.c',
  'host.c',
  'library.c',
  'mailbox.c',
  'measure.c',
  'process.c',
  'profile.c',
  'runner.c',
  'search.c',
  'store.c',
  'sweep.c',
  'variation.c',
  'worker.c',
  profile_resources,
  c_args: [
    '-DCLA_LIBEXECDIR="@0@"'.format(get_option('prefix') / get_option('libexecdir')),
    '-DCLA_MULTIARCH="@0@"'.format(multiarch),
  ],
  dependencies: matrix_dep,
)

# Whole, because nothing refers to the resources by name.
engine_dep = declare_dependency(link_whole: engine_lib, dependencies: matrix_dep)
