/* Holding what a whole program printed or wrote in one turn against that of another. Each
 * difference is a sentence for the run file, which the caller frees; NULL means that there is none.
 */
#pragma once

#include <glib.h>

/* How far a picture may be from another, in shares of white. */
typedef struct {
    guint sample_bytes; /* 1, or 2 with the high one first */
    double mean;
    double far; /* one sample in a thousand may be further than this */
} ClaPixelLeeway;

#define CLA_USUAL_TEXT_TOLERANCE 1e-4

/* What is known of one output from the turns under each SDK. Start from {tolerance}. */
typedef struct {
    double tolerance;    /* the share by which a real in a text may differ */
    GHashTable *varying; /* the numbers of the lines that have changed under one SDK; or NULL */
} ClaTextLeeway;

typedef enum {
    CLA_STEADY,
    CLA_STEADY_IN_PART, /* some lines vary */
    CLA_UNSTEADY,
} ClaSteadiness;

/* For two turns under one SDK. Adds the lines that differ to @leeway. */
ClaSteadiness cla_outputs_find_steadiness(GBytes *first, GBytes *later, ClaTextLeeway *leeway);

/* Texts are compared line by line, but for the varying ones, and all else byte by byte. */
char *cla_outputs_compare(GBytes *own, GBytes *other, const ClaTextLeeway *leeway);

char *cla_outputs_compare_pixels(GBytes *own, GBytes *other, const ClaPixelLeeway *leeway);

/* @output, or if it is a text, a copy with one mark in place of each of @names. */
GBytes *cla_outputs_mask(GBytes *output, const char *const *names);

void cla_text_leeway_clear(ClaTextLeeway *leeway);
