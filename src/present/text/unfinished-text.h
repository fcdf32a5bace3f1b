/* What every view says first of a run that has not finished. The caller frees each result. */
#pragma once

#include "model/run.h"

/* Says which of the ClaRun items in @runs are unfinished: when each ended, what never ran, and the
 * last readings. Empty if none is. */
char *cla_unfinished_notice(const GPtrArray *runs);
