/* What `list` says of a system, for `run` to say too. */
#pragma once

#include "model/system.h"

/* Says on standard error that there is nothing to measure, and why; and what to install, unless the
 * user has @chosen the SDKs. */
void cla_list_explain_no_device(const ClaSystem *system, gboolean chosen);

/* Says on standard error which GPUs have no SDK, and what to install. */
void cla_list_name_unserved(const ClaSystem *system);
