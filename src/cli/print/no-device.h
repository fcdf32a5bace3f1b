/* What to say where a machine or a GPU has no usable SDK. */
#pragma once

#include "model/system.h"

/* Says on standard error that there is nothing to measure, and why; and what to install, unless the
 * user has @chosen the SDKs. */
void cla_no_device_explain(const ClaSystem *system, gboolean chosen);

/* Says on standard error which GPUs have no SDK, and what to install. */
void cla_no_device_name_unserved(const ClaSystem *system);
