/* What the user asked a run to measure. An empty list leaves that choice to the preset. */
#pragma once

#include "core/system.h"

/* The rungs of a family's ladder to run, in place of the preset's. */
typedef struct {
    ClaRecord record;
    char *family;
    gint64 from;
    gint64 to; /* 0 for the headline size */
} ClaSizeRange;

/* A user's matrix. Entries are counted after mirroring and summing duplicates. */
typedef struct {
    ClaRecord record;
    char *name; /* the file's stem, which is its case */
    gint64 rows;
    gint64 cols;
    gint64 nnz;
    gint64 shortest_row;
    gint64 median_row;
    gint64 longest_row;
    gint64 empty_rows;
    double sum;
    double frobenius;
} ClaMatrixInfo;

typedef struct {
    ClaRecord record;
    ClaPreset preset;
    char **contexts;   /* ids of contexts or of SDKs */
    char **families;   /* narrows the preset to these */
    char **benchmarks; /* benchmarks or families to run with all their cases */
    char **cases;
    guint precisions;    /* CLA_PRECISION_BIT() of each */
    GArray *sizes;       /* of gint64 */
    GPtrArray *ranges;   /* of ClaSizeRange */
    GPtrArray *matrices; /* of ClaMatrixInfo */
    char *profile;
    double timeout; /* caps every stage's deadline, if above 0 */
} ClaPlan;

CLA_DECLARE_RECORD(ClaSizeRange, cla_size_range)
CLA_DECLARE_RECORD(ClaMatrixInfo, cla_matrix_info)
CLA_DECLARE_RECORD(ClaPlan, cla_plan)

/* Adds @size to the plan's sizes, which stay ascending and distinct. */
void cla_plan_add_size(ClaPlan *plan, gint64 size);

/* Adds a copy of @matrix, with a number after its name if another has that name. */
void cla_plan_add_matrix(ClaPlan *plan, const ClaMatrixInfo *matrix);

/* Whether @plan runs @context. */
gboolean cla_plan_has_context(const ClaPlan *plan, const ClaContext *context);

/* Whether @plan runs @benchmark. */
gboolean cla_plan_has_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* Whether @plan asks for @benchmark, or its family, by name. */
gboolean cla_plan_names_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* Whether @plan asks for a case of @benchmark by name. */
gboolean cla_plan_names_case(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* Fails, listing the valid names, if @plan names a context, benchmark or case that @system lacks.
 */
gboolean cla_plan_check(const ClaPlan *plan, const ClaSystem *system, GError **error);
