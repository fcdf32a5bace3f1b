/* What a smaller kernel has to do to stand for the user's: fail alike on one context, and pass on
 * another. It is a record, so that the processes which cvise starts can read it. */
#pragma once

#include "model/row.h"

#include <gio/gio.h>

typedef struct {
    ClaRecord record;
    ClaSystem *system;
    ClaPlan *plan;     /* a check, with no contexts and no kernels */
    char *header;      /* goes ahead of the code */
    char *context;     /* where it fails */
    char *fingerprint; /* of that failure */
    char *reference;   /* where it passes */
    char *guard;       /* Oclgrind's context, if the failure is a wrong answer; or empty */
} ClaCriterion;

CLA_DECLARE_RECORD(ClaCriterion, cla_criterion)

/* Checks the file at @path on @contexts, which end with NULL or an empty id. The run is stored
 * nowhere. Blocks. The caller unrefs the result. */
ClaRun *cla_criterion_run(const ClaCriterion *criterion, const char *path,
                          const char *const *contexts, GCancellable *cancellable, GError **error);

/* The first of @rows that is of @context and misbehaved, or NULL. */
const ClaRow *cla_criterion_find_failure(const GPtrArray *rows, const char *context);

/* The first of @rows that is of @context and is not ok, or of which Oclgrind complains; or NULL. */
const ClaRow *cla_criterion_find_blemish(const GPtrArray *rows, const char *context);

/* Whether @rows have the failure, and nothing is amiss on the other contexts. */
gboolean cla_criterion_is_shown(const ClaCriterion *criterion, const GPtrArray *rows);

/* Whether the file at @path meets it. No more is run than it takes to tell. Blocks. */
gboolean cla_criterion_is_met(const ClaCriterion *criterion, const char *path,
                              GCancellable *cancellable);
