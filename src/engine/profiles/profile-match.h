/* Which profile a piece of hardware gets. The SDK has no say in it. */
#pragma once

#include "model/system.h"

/* The profile's name. The caller frees each result. */
char *cla_profile_match(const ClaContext *context, ClaPrecision precision);

/* For people: that name, why it applies, whether it was measured, and what follows if it does not
 * fit. */
char *cla_profile_match_explain(const ClaContext *context, ClaPrecision precision);

/* "NVIDIA Hopper, 132 compute units". */
char *cla_profile_match_describe_hardware(const ClaContext *context);
