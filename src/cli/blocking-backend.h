/* The backend as blocking calls, which Ctrl-C cuts short. */
#pragma once

#include "cli/command.h"
#include "engine/backend.h"

typedef struct ClaClient ClaClient;

ClaClient *cla_client_new(void);
void cla_client_free(ClaClient *client);

/* Each gives G_IO_ERROR_CANCELLED if interrupted. The caller unrefs the result. */
ClaMatrix *cla_client_load_matrix(ClaClient *client, const char *path, GError **error);
ClaSystem *cla_client_discover(ClaClient *client, char *const *icd_paths, const ClaPlan *plan,
                               GError **error);

/* Shows progress on standard error, and at the end where the run is stored. Whatever @error says,
 * it returns what was measured, unless the run never began. The caller unrefs the result. */
ClaRun *cla_client_run(ClaClient *client, const ClaPlan *plan, const GPtrArray *matrices,
                       const char *output, GError **error);

/* Likewise, for the rest of the run at @path. */
ClaRun *cla_client_resume(ClaClient *client, const char *path, const GPtrArray *matrices,
                          GError **error);

/* Where the last of those runs is stored, or NULL. */
const char *cla_client_run_path(const ClaClient *client);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaClient, cla_client_free)
