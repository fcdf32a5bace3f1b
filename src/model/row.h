/* Rows are what every table, chart and export shows: the attempts at one measurement, folded. */
#pragma once

#include "model/run.h"

typedef struct {
    const ClaAttempt *attempt; /* the one that decides the row; its job names it */
    const ClaContext *context; /* NULL for a failure in discovery */
    const ClaSdk *sdk;         /* NULL only in a damaged run file */
    const ClaHost *host;
    const ClaBenchmarkInfo *benchmark; /* NULL for a failure in discovery or release */
    ClaStatus status;
    guint flags; /* ClaFlags */
    char *detail;
    const ClaAttempt *diagnosis; /* the latest, or NULL */
    guint tries;                 /* the rounds in which it passed or misbehaved */
    guint failures;
    gboolean kernel_at_fault; /* a user's kernel failed, and probably through no fault of the SDK */
    gboolean known;           /* the user expects it to fail so */
    /* The rest is 0 unless the status is ok and it was timed. */
    double value;       /* in the benchmark's unit */
    double seconds;     /* per operation: the mean of the faster rounds' medians */
    double fastest;     /* the seconds of its fastest sample */
    double best_round;  /* the fastest round's seconds over its own */
    double worst_round; /* the same for the slowest, with one in five set aside */
    double spread;      /* the samples' interquartile range, as a share of the median */
    double bandwidth;   /* effective GB/s; 0 unless memory bounds the benchmark */
    guint samples;
    guint rounds;          /* the fresh workers that timed it */
    guint used_rounds;     /* the undisturbed ones, or all if there is none */
    double disturbance;    /* the most in those, as in ClaAttempt */
    gboolean met_others;   /* other programs disturbed it, or kept it waiting */
    double scatter;        /* between those, as in ClaEstimate */
    double full_scatter;   /* the same with none left out, which is what one round is subject to */
    double uncertainty;    /* the standard error of the value's logarithm, */
    double drift;          /* and the part of it that all rows of the run may share */
    double intensity;      /* floating-point operations for each byte; 0 if unknown */
    ClaReadings *readings; /* over those rounds; never NULL */
    ClaCounters *counters; /* over all of its attempts, whatever came of them; never NULL */
    double per_watt;       /* its unit for each watt, in the rounds whose power is known; or 0 */
    double native;         /* the median of its attempts' own; or 0 */
    double conversion;     /* the seconds for putting a matrix into its format: their low median */
    /* Those of its rounds, folded as their times are; each is 0 if unknown. */
    double host_speeds[CLA_HOST_SPEEDS];
    /* The best that any SDK measured on its hardware; each is 0 if none did. */
    double peak;        /* of arithmetic of its kind */
    double memory_peak; /* GB/s */
    double share;       /* of whichever of the two bounds it */
} ClaRow;

/* Drops the rows that are not of the benchmarks or families in @names, unless that is NULL or
 * empty. */
void cla_rows_keep(GPtrArray *rows, char *const *names);

/* An array of @rows for the id of each context, or of its hardware. The caller unrefs the table. */
GHashTable *cla_rows_group(const GPtrArray *rows, gboolean by_hardware);

/* The contexts that have one of @rows, by hardware and then id. The caller unrefs the array. */
GPtrArray *cla_rows_list_contexts(const GPtrArray *rows);

/* Whether @row has a figure. */
static inline gboolean cla_row_is_timed(const ClaRow *row)
{
    return row->value > 0;
}

/* Whether @row has a figure that may be held against another. */
static inline gboolean cla_row_is_credible(const ClaRow *row)
{
    return cla_row_is_timed(row) && !(row->flags & CLA_FLAGS_OF_DOUBT);
}

/* Whether the figure of @row, which has a benchmark, is of operations for each second. */
static inline gboolean cla_row_counts_operations(const ClaRow *row)
{
    return g_str_has_suffix(row->benchmark->unit, "OP/s");
}

/* Something that is equal for the attempts of one row. The caller frees the result. */
char *cla_row_key(const ClaAttempt *attempt);

/* As cla_row_key(), had @attempt been made on @context. */
char *cla_row_key_on(const ClaAttempt *attempt, const char *context);

/* Likewise, for @job at @size. */
char *cla_row_key_of(const char *context, const ClaJob *job, gint64 size);

/* Whether both rows are of one benchmark, case, shape and precision. */
gboolean cla_row_same_group(const ClaRow *a, const ClaRow *b);

/* Whether @a's figure beats @b's. Both are ok and of one benchmark. */
gboolean cla_row_beats(const ClaRow *a, const ClaRow *b);

/* "dense.gemm nn fp32 1024", with the true size. The caller frees the result. */
char *cla_row_describe(const ClaRow *row);

/* Its figure or else its status, and its detail. The caller frees the result. */
char *cla_row_describe_result(const ClaRow *row);

/* Whether it is ok, and that has been shown. */
static inline gboolean cla_row_has_passed(const ClaRow *row)
{
    return row->status == CLA_STATUS_OK && !(row->flags & CLA_FLAG_UNCHECKED);
}

/* Whether it misbehaved, or its outputs differ from another SDK's. */
static inline gboolean cla_row_is_amiss(const ClaRow *row)
{
    return cla_status_is_misbehaviour(row->status) || (row->flags & CLA_FLAG_DIFFERS);
}

/* Whether it is amiss, and the user does not expect that. */
static inline gboolean cla_row_is_trouble(const ClaRow *row)
{
    return cla_row_is_amiss(row) && !row->known;
}

/* Whether its case is a built-in function. */
static inline gboolean cla_row_is_of_function(const ClaRow *row)
{
    return g_str_has_prefix(row->attempt->job->benchmark, CLA_FAMILY_BUILTIN ".");
}

/* What its status means, in a sentence for people. */
const char *cla_row_explain_status(const ClaRow *row);

/* Its status in a word or two for people: @passed if it has, and "differs", "built" or "ran" if it
 * is unchecked. */
const char *cla_row_status_label(const ClaRow *row, const char *passed);

/* The name of the remote host that it is from; or empty. */
const char *cla_row_remote(const ClaRow *row);

/* What to call the context, or the SDK, that @row is about. */
const char *cla_row_label(const ClaRow *row);
