/* Asking every SDK for its devices, side by side, each in a worker of its own. */
#pragma once

#include "model/plan.h"

#include <gio/gio.h>

/* The first two are cla_backend_discover()'s. */
typedef struct {
    char **icd_paths;
    const ClaPlan *plan;
    GCancellable *cancellable;
    /* Optional: called in the discovering thread, as ClaBackendListener's `discovering` is. */
    void (*report)(const ClaSystem *system, char *const *pending, gpointer data);
    gpointer data;
} ClaDiscovery;

/* Blocks. The caller unrefs the result. */
ClaSystem *cla_discover(const ClaDiscovery *discovery, GError **error);
