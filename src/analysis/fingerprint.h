/* What a failure looks like, with all left out that differs from one time or size to the next. */
#pragma once

#include "model/attempt.h"

/* The status, the stage, the signal or error, the compiler's first error and the top frames of the
 * misbehaviour in @attempt, a line each. Unless @is_telling is NULL, it is set to whether that much
 * points to one fault in any kernel, as a wrong value or a hang does not. The caller frees the
 * result. */
char *cla_fingerprint_of(const ClaAttempt *attempt, gboolean *is_telling);
