/* Finding the size from which a job fails. */
#pragma once

#include <glib.h>

typedef enum {
    CLA_SIZE_PASSES,
    CLA_SIZE_FAILS,
    CLA_SIZE_UNKNOWN, /* it failed in another way, or could not be tried */
} ClaSizeOutcome;

typedef ClaSizeOutcome (*ClaSizeExperiment)(gint64 size, gpointer data);

/* The least size that fails, above one that is @passing and up to one that is @failing. 0 if the
 * experiments show none, as when it is odd sizes that fail. */
gint64 cla_threshold_find(gint64 passing, gint64 failing, ClaSizeExperiment experiment,
                          gpointer data);
