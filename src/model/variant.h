/* Variants: the ways in which kernels for one operation are shaped. A profile chooses one. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    /* The work-items of a group read neighbouring addresses and share local memory. If not, each is
     * a thread with a block of its own, and needs neither a group nor local memory. */
    gboolean cooperative;
    /* It is for SDKs that run a group's work-items in the lanes of a CPU's vectors. */
    gboolean in_lanes;
} ClaVariant;

/* NULL if there is none of that name. */
const ClaVariant *cla_variant_find(const char *name);

/* "cpu, gpu, lanes". The caller frees the result. */
char *cla_variants_list(void);
