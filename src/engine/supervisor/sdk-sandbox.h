/* An SDK's private folder: the one .icd file that its workers see, and the driver's own caches. */
#pragma once

#include "model/system.h"

typedef struct ClaSdkSandbox ClaSdkSandbox;

/* The folder is under the user's cache, apart from other hosts'. If that is unusable, full or
 * mounted noexec, or with @fresh, it is an empty one that goes when the sandbox is freed. */
ClaSdkSandbox *cla_sdk_sandbox_new(const ClaSdk *sdk, gboolean fresh, GError **error);

void cla_sdk_sandbox_free(ClaSdkSandbox *sandbox);

const char *cla_sdk_sandbox_folder(const ClaSdkSandbox *sandbox);

/* The folder of that .icd file. */
const char *cla_sdk_sandbox_vendors(const ClaSdkSandbox *sandbox);

/* FALSE only if every folder that was tried is mounted noexec. */
gboolean cla_sdk_sandbox_can_run_code(const ClaSdkSandbox *sandbox);

/* The folder, its own or the temporary one, whose disk or quota is full; or NULL. */
const char *cla_sdk_sandbox_find_shortage(const ClaSdkSandbox *sandbox);

/* The environment for a worker. The caller frees the result. */
GStrv cla_sdk_sandbox_environment(const ClaSdkSandbox *sandbox);

/* Whether the driver has stored anything there. */
gboolean cla_sdk_sandbox_has_cache(const ClaSdkSandbox *sandbox);

void cla_sdk_sandbox_empty_cache(const ClaSdkSandbox *sandbox);

/* Empties it if it has grown too large, unless that was looked at a few minutes ago. */
void cla_sdk_sandbox_bound_cache(const ClaSdkSandbox *sandbox);

/* Empties the cache of binaries and every driver's own, and returns the bytes that this freed. */
gsize cla_sdk_sandboxes_clear_caches(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaSdkSandbox, cla_sdk_sandbox_free)
