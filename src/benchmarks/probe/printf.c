#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"
#include "worker/printf-check.h"

static const char *const cases[] = {"scalars", "vectors", NULL};
static const char *const texts[] = {"-42    42 0xfc c text 5.25 %\n", "1,-2,3,42|0.5,42.0\n"};

static void prepare(ClaTask *task, G_GNUC_UNUSED gpointer state)
{
    if (task->abilities->language_version < 12)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "printf needs OpenCL C 1.2.");
    cla_steps_add_range(task, cla_probe_build(task, "printf"), task->job->case_name,
                        (ClaRange){1, .global = {1}, .local = {1}}, &CLA_UINT(42), 1);
}

static void launch(ClaTask *task, G_GNUC_UNUSED gpointer state)
{
    cla_printf_check(task, texts[cla_name_lookup(cases, task->job->case_name)]);
}

const ClaBenchmark cla_probe_printf = {
    .name = "probe.printf",
    .title = N_("printf"),
    .summary = N_("Prints from a kernel, and compares the text."),
    .cases = cases,
    .method = &(const ClaMethod){.prepare = prepare, .launch = launch},
};
