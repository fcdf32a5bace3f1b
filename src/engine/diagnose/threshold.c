#include "engine/diagnose/threshold.h"

#include "base/rounding.h"

/* Tiles and vectors divide a multiple of this. */
#define ROUND_SIZE 256

/* Halving finds an edge wherever passes and failures mix, so sizes of several kinds on each side
 * have to bear it out. */
static gboolean holds(gint64 edge, gint64 failing, ClaSizeExperiment experiment, gpointer data)
{
    const gint64 sizes[] = {
        edge - 2, edge + 1, edge / 2 | 1, (gint64) cla_round_up(edge, ROUND_SIZE), edge - 1, edge};

    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (sizes[i] > 0 && sizes[i] <= failing &&
            experiment(sizes[i], data) != (sizes[i] < edge ? CLA_SIZE_PASSES : CLA_SIZE_FAILS))
            return FALSE;
    return TRUE;
}

gint64 cla_threshold_find(gint64 passing, gint64 failing, ClaSizeExperiment experiment,
                          gpointer data)
{
    gint64 edge = failing;

    while (edge - passing > 1) {
        gint64 middle = passing + (edge - passing) / 2;
        ClaSizeOutcome outcome = experiment(middle, data);

        if (outcome == CLA_SIZE_UNKNOWN)
            return 0;
        if (outcome == CLA_SIZE_PASSES)
            passing = middle;
        else
            edge = middle;
    }
    return holds(edge, failing, experiment, data) ? edge : 0;
}
