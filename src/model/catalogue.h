/* What the front ends know of a benchmark. The worker supplies it and run files embed it. */
#pragma once

#include "base/record.h"
#include "model/number-format.h"
#include "model/status.h"

typedef enum {
    CLA_RANK_HEADLINE, /* in every preset, and in the first round */
    CLA_RANK_QUICK,    /* in every preset */
    CLA_RANK_STANDARD, /* left out of the quick preset; a probe runs only if it is named */
} ClaRank;

/* A parameter of a benchmark's kernels, and the values that may be tried for it. A combination that
 * would be invalid is refused as unfit. */
typedef struct {
    ClaRecord record;
    char *variant; /* of the kernels; empty for a probe, whose first value is its default */
    char *name;
    GArray *values; /* of gint64 */
} ClaParameter;

typedef struct {
    ClaRecord record;
    char *name;       /* "dense.gemm" */
    char *family;     /* "dense" */
    char *title;      /* "Matrix multiply" */
    char *summary;    /* one sentence */
    char *unit;       /* "GFLOP/s" */
    char *size_label; /* "matrix order"; empty if it has no size */
    char *size_unit;  /* what a size counts: "rows", "bytes" */
    char *format;     /* "CSR", if it is one of several storage formats for the same product */
    char **cases;
    /* Of gint64, or empty: about how many times the first case's work each has at one size. Its
     * headline size is smaller by as much. */
    GArray *case_weights;
    guint precisions; /* CLA_PRECISION_BIT() of each that it has */
    ClaRank rank;
    double per_second;     /* for a duration, units in a second; 0 for a rate */
    gboolean takes_matrix; /* a user's matrix can replace its cases */
    gboolean takes_shape;  /* a ClaShape can replace its size */
    gboolean needs_matrix_units;
    gboolean shows_all_cases; /* in every preset */
    gboolean maps_caches;     /* its size is a working set */
    GArray *sizes;            /* of gint64: the size axis, ascending; empty if it has no size */
    gint64 cpu_size;          /* where the headline figure is taken, by kind of device */
    gint64 gpu_size;
    gint64 simulator_size;
    gint64 trial_size; /* where its variants are held against each other; 0 if it has only one */
    double growth;     /* the work grows as the size to this power */
    GPtrArray *parameters;   /* of ClaParameter */
    gboolean any_local_size; /* it is valid with every one that divides its global size */
    /* If compiling is all that it costs, a check builds so many together, in several workers; or 0.
     */
    gint64 cases_per_program;
} ClaBenchmarkInfo;

CLA_DECLARE_RECORD(ClaParameter, cla_parameter)
CLA_DECLARE_RECORD(ClaBenchmarkInfo, cla_benchmark_info)

/* The units of a user's kernel that states its operations, else its bytes, or else neither. */
#define CLA_KERNEL_RATE_UNIT "GOP/s"
#define CLA_KERNEL_BANDWIDTH_UNIT "GB/s"
#define CLA_KERNEL_TIME_UNIT "µs"

/* What describes a user's kernel that is timed in @unit, or NULL. It lasts for ever. */
const ClaBenchmarkInfo *cla_catalogue_find_kernel(const char *unit);
