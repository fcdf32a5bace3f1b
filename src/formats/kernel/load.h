/* Reading a user's .cl files. */
#pragma once

#include "model/plan.h"

/* Adds each file of @paths, which may be NULL, to @plan; or for a folder, each .cl file under it.
 * Fails, naming the file and the line, if a header is malformed. */
gboolean cla_kernel_files_load(ClaPlan *plan, char *const *paths, GError **error);
