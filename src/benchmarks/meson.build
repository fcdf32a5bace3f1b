# The folders' files are found, not listed. They are looked for again whenever the registry or this
# file changes.
import('fs').read('registry.h')
found = {}
foreach suffix : ['c', 'cl']
  found += {suffix: run_command('sh', '-c', 'cd "$0" && LC_ALL=C ls -d */*."$1"',
    meson.current_source_dir(), suffix, check: true).stdout().split()}
endforeach

kernels_xml = configure_file(
  input: 'kernels.gresource.xml.in',
  output: 'kernels.gresource.xml',
  configuration: {'FILES': '</file><file>'.join(found['cl'])},
)

benchmarks_lib = static_library('benchmarks',
  found['c'],
  'registry.c',
  gnome.compile_resources('kernels', kernels_xml, source_dir: meson.current_source_dir()),
  dependencies: [worker_dep, kernel_file_dep, generator_dep],
  # Making and checking the data is most of a run on a fast device.
  override_options: ['optimization=3'],
  c_args: '-fno-math-errno',
)

# Whole, because nothing refers to the resources by name.
benchmarks_dep = declare_dependency(link_whole: benchmarks_lib, dependencies: [worker_dep, kernel_file_dep, generator_dep])

executable('clarena-worker', 'main.c',
  dependencies: benchmarks_dep,
  install: true,
  install_dir: get_option('libexecdir') / 'clarena',
)
