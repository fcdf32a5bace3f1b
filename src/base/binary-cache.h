/* The cache of program binaries, which any number of processes may use at once. An @owner is a
 * digest of all that a context's binaries depend on, apart from their source and options. */
#pragma once

#include <glib.h>

/* The entry's name. The caller frees the result. */
char *cla_binary_cache_key(const char *owner, const char *options, const char *source);

/* NULL if there is no such entry, or it is damaged. The caller unrefs the result. */
GBytes *cla_binary_cache_load(const char *key);

/* Evicts the entries that have been idle longest, if the cache has grown too large. A failure to
 * write costs only time, so it is not reported. */
void cla_binary_cache_save(const char *key, GBytes *binary);

/* Remembers that @owner's driver cannot be trusted with binaries. */
void cla_binary_cache_bar(const char *owner);
gboolean cla_binary_cache_are_barred(const char *owner);

/* The caller frees the result. */
char *cla_binary_cache_folder(void);
