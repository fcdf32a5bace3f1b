/* Finding a shared library without loading it, which would run a driver's code in this process. */
#pragma once

#include <glib.h>

/* The dynamic linker's cache as text, for the next two. The caller frees the result. */
char *cla_library_read_cache(void);

/* The file that the dynamic linker would take for @name, or NULL. The caller frees the result. */
char *cla_library_find(const char *cache, const char *name);

/* Something that is equal for all names of one library file and changes with it, or NULL if the
 * dynamic linker would not find @name. The caller frees the result. */
char *cla_library_identity(const char *cache, const char *name);
