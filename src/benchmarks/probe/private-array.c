#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define ACROSS 2
#define DOWN 32
#define VALUES (9 * ACROSS * DOWN)

/* The roundings in two mapped coordinates and their product. */
#define TERM_DEPTH 7

typedef struct {
    gsize points;
    ClaRandom matrices;
    ClaRandom coordinates;
    ClaBuffer *out;
} Element;

static void prepare(ClaTask *task, gpointer state)
{
    Element *element = state;
    ClaProgram program = cla_probe_build(task, "private-array");
    ClaRange range = {2, .global = {ACROSS, DOWN},
                      .local = {1, g_str_equal(task->job->case_name, "1x16") ? 16 : 1}};

    *element = (Element){cla_task_parameter(task, "POINTS"), cla_values_stream(task, 1),
                         cla_values_stream(task, 2), cla_values_output(task, VALUES)};

    ClaBuffer *matrices = cla_values_random(task, VALUES, element->matrices);
    ClaBuffer *points = cla_values_random(task, 3 * element->points, element->coordinates);
    cla_steps_add_range(
        task, program, "probe", cla_steps_settle_range(task, range),
        (ClaArgument[]){CLA_MEMORY(matrices), CLA_MEMORY(points), CLA_MEMORY(element->out)}, 3);
}

static long double term(const Element *element, gsize row, gsize point, gsize k)
{
    return (long double) cla_random_real(element->matrices, 3 * row + k) *
           cla_random_real(element->coordinates, 3 * point + k);
}

static void verify(ClaTask *task, gpointer state)
{
    const Element *element = state;
    g_autofree double *out = cla_values_download(task, element->out);

    for (gsize index = 0; index < VALUES && cla_task_ok(task); index++) {
        ClaTerms terms = {0};

        for (gsize point = 0; point < element->points; point++)
            for (gsize k = 0; k < 9; k++)
                cla_terms_add(&terms, term(element, index / 3, point, k / 3) *
                                          term(element, index / 9 * 3 + index % 3, point, k % 3));
        cla_check_sum(task, "out", index, out[index], &terms, element->points + TERM_DEPTH);
    }
}

const ClaBenchmark cla_probe_private_array = {
    .name = "probe.private-array",
    .title = N_("Small private arrays"),
    .summary = N_("Works on 3×3 matrices and six points in private memory, as finite elements do."),
    .cases = (const char *const[]){"1x1", "1x16", NULL},
    .precisions = CLA_FP32_AND_FP64,
    .any_local_size = TRUE,
    .parameters = (const ClaParameterValues[]){{"", "POINTS", {6, 4, 8}}, {0}},
    .method =
        &(const ClaMethod){.state_size = sizeof(Element), .prepare = prepare, .verify = verify},
};
