/* Rows are what every table, chart and export shows: the attempts at one measurement, folded. */
#pragma once

#include "core/run.h"

typedef struct {
    const ClaAttempt *attempt;         /* the one that decides the row; its job names it */
    const ClaContext *context;         /* NULL for a failure in discovery */
    const ClaSdk *sdk;                 /* NULL only in a damaged run file */
    const ClaBenchmarkInfo *benchmark; /* NULL for a failure in discovery or release */
    ClaStatus status;
    guint flags; /* ClaFlags */
    char *detail;
    /* The rest is 0 unless the status is ok. */
    double value;     /* in the benchmark's unit */
    double seconds;   /* per operation: the samples' median */
    double spread;    /* the samples' interquartile range, as a share of the median */
    double bandwidth; /* effective GB/s; 0 unless memory bounds the benchmark */
    guint samples;
} ClaRow;

/* The rows of @run, ordered by benchmark, case, precision, size and context. They point into @run,
 * which must outlive them. The caller unrefs the array. */
GPtrArray *cla_rows_fold(const ClaRun *run);

/* Whether both rows are of one benchmark, case and precision. */
gboolean cla_row_same_topic(const ClaRow *a, const ClaRow *b);

/* Whether @a's figure beats @b's. Both are ok and of one benchmark. */
gboolean cla_row_beats(const ClaRow *a, const ClaRow *b);

/* "dense.gemm nn fp32 1024", with the true size. The caller frees the result. */
char *cla_row_describe(const ClaRow *row);

/* What to call the context, or the SDK, that @row is about. */
const char *cla_row_label(const ClaRow *row);
