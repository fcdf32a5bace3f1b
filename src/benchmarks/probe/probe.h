/* Probes are small, valid programs for faults that drivers really have. Their kernels do without
 * the benchmarks' macros, so that a bug report shows plain code. */
#pragma once

#include "worker/benchmark.h"

/* Builds the file @name.cl of this folder with PRECISION and the job's parameters defined. */
ClaProgram cla_probe_build(ClaTask *task, const char *name);

/* What a probe of integers has been given. */
typedef struct {
    ClaTask *task;
    ClaRange range;
    gsize items;       /* in the whole range */
    const guint32 *in; /* random; four for each work-item, and four more */
} ClaTrial;

/* A kernel probe(const global uint *in, global uint *out, …) whose results are known exactly. */
typedef struct {
    const char *case_name; /* in a list of these, one for each case; otherwise NULL */
    const char *file;
    ClaRange range;
    gboolean largest;   /* in place of the range, two of the largest groups that it can have */
    gboolean reloaded;  /* it is run from its binary */
    gboolean shares;    /* a third argument has a uint of local memory for each work-item */
    ClaArgument value;  /* a third argument, if it has a size */
    gsize outputs_each; /* for each work-item; 0 for one */
    gboolean zeroed;    /* the outputs start from 0 */
    /* Fills in @out, which starts from 0. */
    void (*expect)(const ClaTrial *trial, guint32 *out);
} ClaIntegerProbe;

/* For a benchmark whose detail is a ClaIntegerProbe. */
extern const ClaMethod cla_integer_probe_method;

/* @count random integers that last as long as @task. */
const guint32 *cla_probe_draw(ClaTask *task, gsize count);

/* Fails the task unless @buffer holds @expected. */
void cla_probe_compare(ClaTask *task, const ClaBuffer *buffer, const guint32 *expected);
