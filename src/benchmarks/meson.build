benchmarks_lib = static_library('benchmarks',
  'common/check.c',
  'common/kernels.c',
  'common/reference.c',
  'common/values.c',
  'dense/gemm.c',
  'dense/gemv.c',
  'dense/product.c',
  'dense/trsm.c',
  'latency/latency.c',
  'peak/peak.c',
  'sparse/cg-verify.c',
  'sparse/cg.c',
  'sparse/coo.c',
  'sparse/csr.c',
  'sparse/definite.c',
  'sparse/ell.c',
  'sparse/generate.c',
  'sparse/source.c',
  'sparse/spmv.c',
  'transfer/transfer.c',
  'vector/dot.c',
  'vector/stream.c',
  'registry.c',
  gnome.compile_resources('kernels', 'kernels.gresource.xml'),
  dependencies: worker_dep,
  # Making and checking the data is most of a run on a fast device.
  override_options: ['optimization=3'],
  c_args: '-fno-math-errno',
)

# Whole, because nothing refers to the resources by name.
benchmarks_dep = declare_dependency(link_whole: benchmarks_lib, dependencies: worker_dep)

executable('clarena-worker', 'main.c',
  dependencies: benchmarks_dep,
  install: true,
  install_dir: get_option('libexecdir'),
)
