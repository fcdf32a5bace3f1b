/* What `list` says of a system, for `run` to say too. */
#pragma once

#include "core/system.h"

/* Says on standard error that there is nothing to measure, why, and what to install. */
void cla_list_explain_no_device(const ClaSystem *system);
