/* Shrinking a user's kernel that fails on one SDK, from finding the failure to the last check. */
#pragma once

#include "model/run.h"

#include <gio/gio.h>

/* All of it must outlive the reduction. */
typedef struct {
    const char *path;       /* of the kernel */
    const char *folder;     /* for the result; it exists */
    char **icd_paths;       /* as in cla_sdk_search() */
    const ClaPlan *plan;    /* has the context as it was typed, the timeout and the environment */
    double budget;          /* the seconds after which no more is tried */
    const char *experiment; /* as in ClaCviseConfig */
    GCancellable *cancellable;
    void (*say)(const char *message); /* tells the user how it is going */
} ClaReductionConfig;

/* Writes CLA_REDUCED_FILE, and again whenever it has a smaller one, so that a failure or being
 * cancelled loses nothing. An earlier one gets a number. Returns a check of the result in which
 * only the context in question misbehaves, which the caller unrefs. Blocks. */
ClaRun *cla_reduce(const ClaReductionConfig *config, GError **error);
