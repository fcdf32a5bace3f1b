/* Running a tree on the host, which gives its right answer and proves it valid. */
#pragma once

#include "generator/memory.h"

/* The most turns that all loops of a work-group take together. Every kernel is thus short on a GPU,
 * and far from the limit that Mesa sets. */
#define CLA_MAX_TURNS 1000

typedef struct {
    const char *fault; /* why the kernel has no single right answer; NULL if it has */
    ClaMemory *memory; /* as the kernel leaves it; may be NULL after a fault */
    guint features;    /* its ClaFeatures */
} ClaEvaluation;

/* @tree must outlive the result, which the caller clears. */
ClaEvaluation cla_evaluate(const ClaTree *tree);

void cla_evaluation_clear(ClaEvaluation *evaluation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaEvaluation, cla_evaluation_clear)
