shared_module('stalls', 'stalls.c', dependencies: gio_dep)
