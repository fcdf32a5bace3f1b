project('clarena', 'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')
app_id = 'io.github.clarena.Clarena'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCLA_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="clarena"',
  '-DG_LOG_DOMAIN="clarena"',
  '-DCL_TARGET_OPENCL_VERSION=120',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wformat-security',
  language: 'c',
)

src_include = include_directories('src')
m_dep = cc.find_library('m')
gio_dep = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
opencl_dep = dependency('OpenCL', include_type: 'system')

subdir('src/base')
subdir('src/model')
subdir('src/analysis')
subdir('src/present')
subdir('src/generator')
subdir('src/formats/npy')
subdir('src/formats/kernel')
subdir('src/formats/matrix')
subdir('src/worker')
subdir('src/benchmarks')
subdir('data/profiles')
subdir('data/programs')
subdir('data/references')
subdir('src/engine')
subdir('src/export')
subdir('src/kinds')
subdir('src/capture')
subdir('src/cli')
subdir('data')
subdir('po')

if get_option('gui')
  subdir('ui')
  subdir('src/app')
endif

if get_option('tests')
  subdir('tests')
endif
