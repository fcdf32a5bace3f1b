# The folders' files are found, not listed. Reading the table of kinds has them looked for again
# whenever it changes.
import('fs').read('../model/run-kind.h')
kind_sources = []
kind_commands = []
foreach file : run_command('sh', '-c', 'cd "$0" && LC_ALL=C ls -d */*.c',
  meson.current_source_dir(), check: true).stdout().split()
  if file.endswith('/command.c')
    kind_commands += files(file)
  else
    kind_sources += file
  endif
endforeach

# Linking them here would put the whole of the engine into this library too.
kinds_lib = static_library('kinds', kind_sources,
  dependencies: export_dep.partial_dependency(compile_args: true, includes: true),
)

kinds_dep = declare_dependency(link_whole: kinds_lib, dependencies: [engine_dep, export_dep])
