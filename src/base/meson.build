base_deps = [declare_dependency(include_directories: src_include), gio_dep, json_dep, m_dep]

base_lib = static_library('base',
  'binary-cache.c',
  'command-secrets.c',
  'error.c',
  'file-lock.c',
  'file-magic.c',
  'file.c',
  'host-cores.c',
  'host-memory.c',
  'input-store.c',
  'json.c',
  'name-table.c',
  'paths.c',
  'record-json.c',
  'record.c',
  'secrets.c',
  'sysfs.c',
  'text-index.c',
  'text-pool.c',
  'text.c',
  'unique-names.c',
  'typed-input.c',
  c_args: '-DCLA_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  dependencies: base_deps,
)

base_dep = declare_dependency(link_with: base_lib, dependencies: base_deps)
