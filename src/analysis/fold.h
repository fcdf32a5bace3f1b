/* Folding a run's attempts into rows. */
#pragma once

#include "model/row.h"

/* The rows of @run, ordered by benchmark, case, precision, size and context. They point into @run,
 * which must outlive them. The caller unrefs the array. */
GPtrArray *cla_rows_fold(const ClaRun *run);

/* As cla_rows_fold(), for @attempts in place of the run's own. */
GPtrArray *cla_rows_fold_attempts(const ClaSystem *system, const GPtrArray *attempts);

/* Whether @attempt came to a word on its job, so that a resumed run need not repeat it. */
gboolean cla_attempt_is_done(const ClaAttempt *attempt);

/* The first of @attempts that failed through a fault of ours, and that a resumed run has not made
 * good; or NULL. */
const ClaAttempt *cla_attempts_find_own_fault(const GPtrArray *attempts);
