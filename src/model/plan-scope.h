/* What a plan comes to on a system: its kind, contexts, benchmarks and cases. */
#pragma once

#include "model/plan.h"
#include "model/run-kind.h"

const ClaRunKind *cla_plan_kind(const ClaPlan *plan);
void cla_plan_set_kind(ClaPlan *plan, const ClaRunKind *kind);

/* "Quick preset", "Compatibility check" and the like. */
const char *cla_plan_label(const ClaPlan *plan);

/* The ClaContext items of @system that @plan works on. The caller unrefs the array. */
GPtrArray *cla_plan_list_contexts(const ClaPlan *plan, const ClaSystem *system);

/* The ClaBenchmarkInfo items of @system that @plan can choose from. The caller unrefs the array. */
GPtrArray *cla_plan_list_offer(const ClaPlan *plan, const ClaSystem *system);

/* Whether @plan runs @benchmark, which is one of those. */
gboolean cla_plan_has_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* Whether @plan asks for @benchmark, or its family, by name. */
gboolean cla_plan_names_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* One of a benchmark's own cases, one of the user's matrices, or a test of the user's kernel. The
 * label and the numbers are as in ClaJob. */
typedef struct {
    char *name;
    char *label;
    gint64 matrix;
    gint64 kernel_file;
    gint64 test;
} ClaCase;

/* The ClaCase items of @benchmark. The user's replace its own. The caller unrefs the array. */
GArray *cla_plan_list_cases(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* What --case may call @own: for a user's test also its file, its name alone, its label and its
 * sweep. The caller frees the result. */
GStrv cla_plan_list_case_names(const ClaPlan *plan, const ClaCase *own);

/* Whether @plan asks for @own by one of those. */
gboolean cla_plan_has_case(const ClaPlan *plan, const ClaCase *own);

/* Whether @plan asks for a case of @benchmark by name. */
gboolean cla_plan_names_case(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark);

/* Gives @job, which is of a test of a user's kernel, what @plan says of that. */
void cla_plan_describe_test(const ClaPlan *plan, ClaJob *job);
