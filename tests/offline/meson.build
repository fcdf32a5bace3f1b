wrapped = ['cla_program_build', 'cla_program_build_spirv', 'cla_program_link', 'cla_program_reload',
           'cla_steps_add', 'cla_steps_add_range', 'cla_steps_find_group_limit', 'cla_timing_first',
           'cla_timing_batch']

executable('list-builds', 'list-builds.c',
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  dependencies: [benchmarks_dep, kinds_dep],
)
