/* One start of a whole program, under the layer's meter, and all that comes of it. */
#pragma once

#include "capture/meter-file.h"

#include <gio/gio.h>

#define CLA_TURN_MOST_PRINTED_MIB 256

typedef struct {
    char **words;
    char **environment;
    char **results;  /* the files that it is to write */
    gboolean waits;  /* as in ClaMeterFile */
    double deadline; /* the seconds that it may go without a new call to OpenCL */
    GCancellable *cancellable;
    gboolean reads; /* it gets our standard input, if that is a file */
} ClaTurnSetup;

typedef enum {
    CLA_TURN_EXITED,
    CLA_TURN_SIGNALLED,
    CLA_TURN_HUNG,
    CLA_TURN_FLOODED,
    CLA_TURN_CANCELLED,
} ClaTurnEnd;

typedef struct {
    ClaTurnEnd end;
    int code; /* its exit status, or the signal */
    double seconds;
    ClaMeterFile *meter;
    GPtrArray
        *outputs;  /* of GBytes: its standard output, and each result, or NULL for a missing one */
    char *printed; /* the ends of its standard output and its standard error, cleaned */
    char *last_words; /* the last line of the latter */
} ClaTurn;

/* Blocks, and leaves no process of its group behind. Fails if it cannot be started. */
ClaTurn *cla_turn_take(const ClaTurnSetup *setup, GError **error);

void cla_turn_free(ClaTurn *turn);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTurn, cla_turn_free)
