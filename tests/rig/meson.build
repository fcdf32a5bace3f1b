executable('rig', 'rig.c',
  link_args: '-Wl,--wrap=cla_buffer_read',
  dependencies: [benchmarks_dep, kinds_dep],
)
