/* Making a failing kernel as small as it can be. Every kernel that is tried is valid, and has a
 * right answer of its own. */
#pragma once

#include "generator/tree.h"

typedef enum {
    CLA_SHRINK_NONE_FAILS = -1,
    CLA_SHRINK_STOP = -2,
} ClaShrinkReply;

/* Tries the kernel @files, a list that ends with NULL. Returns the index of the first that still
 * fails, or a ClaShrinkReply. */
typedef int (*ClaShrinkJudge)(char *const *files, gpointer data);

/* Gives @judge up to @width files at a time; the result does not depend on that. The caller frees
 * it. */
ClaTree *cla_shrink(const ClaTree *tree, guint width, ClaShrinkJudge judge, gpointer data);
