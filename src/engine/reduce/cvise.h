/* Having the program cvise make a kernel's code smaller. It proposes each version to a command of
 * ours, which tries it against the criterion. */
#pragma once

#include "engine/reduce/criterion.h"

typedef struct {
    const char *program; /* from cla_cvise_find() */
    const ClaCriterion *criterion;
    const char *folder; /* a ClaScratch's, which holds the files that the header names */
    const char
        *experiment; /* a shell's command that calls cla_cvise_judge() with one more argument */
    double seconds;
    GCancellable *cancellable;
    /* Gets each whole file that meets the criterion, and is no larger than those before it. */
    gboolean (*keep)(const char *source, gpointer data, GError **error);
    gpointer data;
} ClaCviseConfig;

/* How large @source counts as. Passes change its layout as they go, which is neither gain nor loss.
 */
gsize cla_cvise_measure(const char *source);

/* Its path, which the caller frees. The error says how to get it. */
char *cla_cvise_find(GError **error);

/* Shrinks @code, which meets the criterion, until cvise finds nothing more, which sets @finished,
 * or the time is up, or it is cancelled. Blocks, and leaves no process behind. */
gboolean cla_cvise_run(const ClaCviseConfig *config, const char *code, gboolean *finished,
                       GError **error);

/* Whether the version in the current folder meets the criterion of the run in @folder. */
gboolean cla_cvise_judge(const char *folder, GError **error);
