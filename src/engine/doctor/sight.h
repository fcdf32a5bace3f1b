/* What an ordinary program sees: the system's loader in the user's environment, with none of the
 * care that Clarena takes for itself. */
#pragma once

#include "model/attempt.h"
#include "model/system.h"

#include <gio/gio.h>

#define CLA_LOADER "libOpenCL.so.1"
#define CLA_LOADER_LINK "libOpenCL.so"

/* What is changed for an experiment. Each may be NULL. */
typedef struct {
    char *const *settings; /* NAME=VALUE, or a NAME to unset */
    const GPtrArray *sdks; /* of ClaSdk: the loader finds only these, in this order */
    const char *library;   /* likewise, but if it does not load the outcome is `unsupported` */
} ClaExperiment;

/* What is the same in all experiments. */
typedef struct {
    const ClaSystem *system;
    const char *loader; /* its path; NULL for the one that the worker finds */
    double timeout;     /* as in ClaPlan */
    GCancellable *cancellable;
} ClaViewpoint;

typedef struct {
    ClaAttempt *outcome;
    GPtrArray *contexts; /* in the loader's order; those that the system lacks have no id */
} ClaSight;

/* The path of the loader for a ClaViewpoint of the system's, which is at @path. The result is that,
 * or NULL. */
const char *cla_sight_choose_loader(const char *path);

/* The loader that CLA_LOADER_LINK leads to, if that is another than CLA_LOADER, as where CUDA has
 * brought its own; or NULL. @libraries is the dynamic linker's cache. The caller frees the result.
 */
char *cla_sight_find_other_loader(const char *libraries);

/* Blocks. */
ClaSight *cla_sight_take(const ClaViewpoint *viewpoint, ClaExperiment experiment);
void cla_sight_free(ClaSight *sight);

/* Whether the program crashed or hung. */
gboolean cla_sight_has_broken(const ClaSight *sight);

gboolean cla_sight_has(const ClaSight *sight, const char *id);

/* Whether it has every one of the ClaContext items of @contexts. */
gboolean cla_sight_has_all(const ClaSight *sight, const GPtrArray *contexts);

/* Whether one of @contexts is a card that it has under no SDK. */
gboolean cla_sight_lacks_card(const ClaSight *sight, const GPtrArray *contexts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaSight, cla_sight_free)
