/* What a kernel makes use of. A new kernel draws on a few features, and those that are left after
 * shrinking name a cause. */
#pragma once

#include "generator/tree.h"

typedef enum {
    CLA_FEATURE_BARRIER = 1U << 0,
    CLA_FEATURE_BARRIER_IN_LOOP = 1U << 1,
    CLA_FEATURE_BARRIER_IN_BRANCH = 1U << 2,
    CLA_FEATURE_STALE_LOAD = 1U << 3,
    CLA_FEATURE_LOOP = 1U << 4,
    CLA_FEATURE_NESTED_LOOP = 1U << 5,
    CLA_FEATURE_DIVERGENT_LOOP = 1U << 6,
    CLA_FEATURE_BRANCH = 1U << 7,
    CLA_FEATURE_DIVERGENT_BRANCH = 1U << 8,
    CLA_FEATURE_SWITCH = 1U << 9,
    CLA_FEATURE_BREAK = 1U << 10,
    CLA_FEATURE_CONTINUE = 1U << 11,
    CLA_FEATURE_GOTO = 1U << 12,
    CLA_FEATURE_RETURN = 1U << 13,
    CLA_FEATURE_CALL = 1U << 14,
    CLA_FEATURE_LOCAL_MEMORY = 1U << 15,
    CLA_FEATURE_GLOBAL_EXCHANGE = 1U << 16,
    CLA_FEATURE_VECTOR = 1U << 17,
    CLA_FEATURE_STRUCT = 1U << 18,
    CLA_FEATURE_UNION = 1U << 19,
    CLA_FEATURE_ARRAY = 1U << 20,
    CLA_FEATURE_POINTER = 1U << 21,
    CLA_FEATURE_REAL = 1U << 22,
    CLA_FEATURE_NARROW = 1U << 23,
    CLA_FEATURE_LONG = 1U << 24,
    CLA_FEATURE_DIVISION = 1U << 25,
    CLA_FEATURE_BUILT_IN = 1U << 26,
    CLA_FEATURE_COMPUTED_DIMENSION = 1U << 27,
    CLA_FEATURE_DIMENSIONS = 1U << 28,
    CLA_FEATURE_OFFSET = 1U << 29,
    CLA_FEATURE_ODD_GROUP = 1U << 30,
    CLA_FEATURE_LARGE_GROUP = 1U << 31,
} ClaFeature;

#define CLA_FEATURES 32

/* More work-items than this make a large group, which some SDKs do not take. */
#define CLA_MODEST_GROUP 32

/* A few features for a new kernel to draw on. */
guint cla_features_draw(GRand *random);

/* Those that can be seen in @tree without running it. cla_evaluate() gives all. */
guint cla_features_find(const ClaTree *tree);

/* Those of a shrunk kernel's @features that stand for its cause. Some are so particular that the
 * rest is only one of many ways to bring their fault out. */
guint cla_features_narrow(guint features);

/* "a barrier in a loop, a branch and local memory". The caller frees the result. */
char *cla_features_describe(guint features);

/* "barrier-in-loop+branch+local-memory". The caller frees the result. */
char *cla_features_name(guint features);
