/* Building a bug report's reproducer and running it, to see whether it shows the failure. */
#pragma once

#include "model/row.h"

typedef struct {
    char **icd_paths; /* as in cla_sdk_search() */
    gboolean insists; /* the user wants even a GPU's hang, or a run from elsewhere, run again */
} ClaReproducerOptions;

/* Tries repro.c in @folder, which makes the @calls of the misbehaviour in @row, on the same SDK if
 * discovery finds that here. Blocks. @data is a ClaReproducerOptions. Returns what was seen, or why
 * it was not tried, in sentences that the caller frees. */
char *cla_reproducer_try(const char *folder, const ClaRow *row, const GPtrArray *calls,
                         gpointer data);
