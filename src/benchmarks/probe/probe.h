/* Probes are small, valid programs for faults that drivers really have. Their kernels do without
 * the benchmarks' macros, so that a bug report shows plain code. */
#pragma once

#include "worker/benchmark.h"

/* Builds the file @name.cl of this folder with PRECISION and the job's parameters defined. */
ClaProgram cla_probe_build(ClaTask *task, const char *name);

/* The text of that file, which lasts as long as @task. */
const char *cla_probe_source(ClaTask *task, const char *name);

/* Ends the task as unsupported unless the device @has the @feature. */
void cla_probe_require(ClaTask *task, gboolean has, const char *feature);

#define CLA_PROBE_GROUPS(global_size, local_size)                                                  \
    {                                                                                              \
        1, .global = {global_size}, .local = { local_size }                                        \
    }

/* What a probe of integers has been given. */
typedef struct {
    ClaTask *task;
    ClaRange range;
    gsize items;       /* in the whole range */
    const guint32 *in; /* random; four for each work-item, and four more */
    const double *out; /* what the kernel wrote, for a probe that leaves it a choice */
} ClaProbeLaunch;

/* A kernel probe(const global uint *in, global uint *out, …) whose results are known exactly. */
typedef struct {
    const char *case_name; /* in a list of these, one for each case; otherwise NULL */
    const char *file;
    ClaRange range;
    const char *extension; /* that it needs, or NULL */
    /* Optional, in place of building the file and of the range. */
    ClaProgram (*build)(ClaTask *task);
    ClaRange (*choose_range)(ClaTask *task, ClaProgram program);
    gboolean shares;    /* a third argument has a uint of local memory for each work-item */
    ClaArgument value;  /* a third argument, if it has a size */
    gsize outputs_each; /* for each work-item; 0 for one */
    gboolean zeroed;    /* the outputs start from 0 */
    /* Fills in @out, which starts from 0. */
    void (*expect)(const ClaProbeLaunch *launch, guint32 *out);
} ClaIntegerProbe;

/* For a benchmark whose detail is a ClaIntegerProbe. */
extern const ClaMethod cla_integer_probe_method;

/* For copy.cl. */
void cla_probe_expect_copy(const ClaProbeLaunch *launch, guint32 *out);

/* For a kernel that gives each work-item the sum of its group's inputs. */
void cla_probe_expect_sums(const ClaProbeLaunch *launch, guint32 *out);

/* A buffer of @count integers with these @values and ClaBufferFlags. */
ClaBuffer *cla_probe_upload(ClaTask *task, gsize count, const guint32 *values, guint flags);

/* @count random integers that last as long as @task. */
guint32 *cla_probe_draw(ClaTask *task, gsize count);

/* Fails the task unless @buffer holds @expected. */
void cla_probe_compare(ClaTask *task, const ClaBuffer *buffer, const guint32 *expected);
