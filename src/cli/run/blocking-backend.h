/* The backend as blocking calls, which Ctrl-C cuts short. */
#pragma once

#include "cli/command.h"
#include "engine/backend.h"
#include "engine/doctor/doctor.h"

typedef struct ClaBlockingBackend ClaBlockingBackend;

/* A @quiet one shows no progress, and does not say where a run is stored. */
ClaBlockingBackend *cla_blocking_backend_new(gboolean quiet);
void cla_blocking_backend_free(ClaBlockingBackend *blocking);

/* Each gives G_IO_ERROR_CANCELLED if interrupted. The caller unrefs the result. */
ClaMatrix *cla_blocking_backend_load_matrix(ClaBlockingBackend *blocking, const char *path,
                                            GError **error);
ClaSystem *cla_blocking_backend_discover(ClaBlockingBackend *blocking, char *const *icd_paths,
                                         const ClaPlan *plan, GError **error);
ClaDoctorReport *cla_blocking_backend_examine(ClaBlockingBackend *blocking, const ClaSystem *system,
                                              char *const *programs, double timeout,
                                              GError **error);

/* Shows progress on standard error, and at the end where the run is stored. Whatever @error says,
 * it returns what was measured, unless the run never began. The caller unrefs the result. */
ClaRun *cla_blocking_backend_run(ClaBlockingBackend *blocking, const ClaPlan *plan,
                                 const GPtrArray *matrices, const char *output, GError **error);

/* Likewise, for the rest of the run at @path. */
ClaRun *cla_blocking_backend_resume(ClaBlockingBackend *blocking, const char *path,
                                    const GPtrArray *matrices, GError **error);

/* Where the last of those runs is stored, or NULL. */
const char *cla_blocking_backend_run_path(const ClaBlockingBackend *blocking);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaBlockingBackend, cla_blocking_backend_free)
