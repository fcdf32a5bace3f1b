/* Knowing the failures that this user's own runs recorded. A record of calls holds kernels, which
 * on a CPU can do whatever a program can, so one from elsewhere is not to be run unasked. */
#pragma once

#include "model/system.h"

/* Remembers that @sdk, with its variables, failed on the ClaCall items of @calls. */
void cla_provenance_note(const ClaSdk *sdk, const GPtrArray *calls);

/* Whether exactly that was noted. */
gboolean cla_provenance_is_own(const ClaSdk *sdk, const GPtrArray *calls);
