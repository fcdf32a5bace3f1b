/* A matrix's entries, counted on a coarse grid of its own proportions. */
#pragma once

#include <glib.h>

#define CLA_DENSITY_SIDE 72

typedef struct {
    gsize rows; /* of the grid */
    gsize cols;
    guint32 most; /* in any one cell */
    guint32 counts[CLA_DENSITY_SIDE][CLA_DENSITY_SIDE];
} ClaDensity;
