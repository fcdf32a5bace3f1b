/* Carrying out the plan that a command's options describe, and printing what came of it. */
#pragma once

#include "cli/run/blocking-backend.h"
#include "cli/run/run-options.h"

/* Adds the matrices in the files at @paths to @plan, and as ClaMatrix items to @matrices. */
gboolean cla_execution_load_matrices(ClaBlockingBackend *blocking, char **paths, ClaPlan *plan,
                                     GPtrArray *matrices, GError **error);

/* Prints @run, which is stored at @path, and reports @error. Any may be NULL, but not both @run and
 * @error. */
ClaExit cla_execution_conclude(const ClaRunOptions *options, ClaRun *run, const char *path,
                               const GError *error);

/* Runs @plan, which has been filled from @options, and prints the results. */
ClaExit cla_execution_run(const ClaRunOptions *options, ClaPlan *plan);

/* Likewise, and sets *@run if it began. The caller unrefs that. */
ClaExit cla_execution_run_and_keep(const ClaRunOptions *options, ClaPlan *plan, ClaRun **run);

/* Finds the SDKs that @plan names, and settles its names. The caller unrefs the result. */
ClaSystem *cla_execution_discover(ClaBlockingBackend *blocking, char **icd_paths, ClaPlan *plan,
                                  GError **error);
