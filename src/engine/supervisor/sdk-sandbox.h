/* An SDK's private folder: the one .icd file that its workers see, and the driver's own caches. */
#pragma once

#include "model/system.h"

typedef struct ClaHome ClaHome;

/* The folder is under the user's cache, apart from other hosts'. If that is unusable, full or
 * mounted noexec, or with @fresh, it is an empty one that goes when the home is freed. */
ClaHome *cla_home_new(const ClaSdk *sdk, gboolean fresh, GError **error);

void cla_home_free(ClaHome *home);

const char *cla_home_folder(const ClaHome *home);

/* FALSE only if every folder that was tried is mounted noexec. */
gboolean cla_home_can_run_code(const ClaHome *home);

/* The folder, its own or the temporary one, whose disk or quota is full; or NULL. */
const char *cla_home_find_shortage(const ClaHome *home);

/* The environment for a worker. The caller frees the result. */
GStrv cla_home_environment(const ClaHome *home);

/* What the driver has stored there. */
gsize cla_home_cache_bytes(const ClaHome *home);

void cla_home_empty_cache(const ClaHome *home);

/* Empties the cache of binaries and every driver's own, and returns the bytes that this freed. */
gsize cla_homes_clear_caches(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaHome, cla_home_free)
