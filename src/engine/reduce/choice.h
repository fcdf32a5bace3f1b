/* Choosing the failure that a reduction keeps, and the SDKs that it is held against. */
#pragma once

#include "engine/reduce/criterion.h"

/* A criterion with only its system, its plan and its context, which @plan has as it was typed.
 * Oclgrind is among the SDKs if it is installed. Blocks. The caller unrefs the result. */
ClaCriterion *cla_choose_context(const ClaPlan *plan, char *const *icd_paths,
                                 GCancellable *cancellable, GError **error);

/* The failure of the file at @path on @criterion's context, which gets its fingerprint. The error
 * says why there is none to reduce. Blocks. The caller unrefs the result. */
ClaAttempt *cla_choose_failure(ClaCriterion *criterion, const char *path, GCancellable *cancellable,
                               GError **error);

/* Gives @criterion a reference on which the file at @path passes, and for @failure, if that is a
 * wrong answer, a guard. It sets @seconds to what that check took. The error says why no SDK will
 * do. Blocks. */
gboolean cla_choose_reference(ClaCriterion *criterion, const char *path, const ClaAttempt *failure,
                              double *seconds, GCancellable *cancellable, GError **error);
