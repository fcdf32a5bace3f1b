#include "model/stress-plan.h"

#include "model/plan-scope.h"
#include "model/series.h"

/* A maker's own SDK gets the most out of its hardware. */
static gboolean is_better(const ClaContext *context, const ClaContext *other)
{
    if (cla_context_is_rusticl(context) != cla_context_is_rusticl(other))
        return cla_context_is_rusticl(other);
    return context->matrix_precisions && !other->matrix_precisions;
}

static guint rank(const ClaContext *context)
{
    static const guint ranks[] = {[CLA_DEVICE_GPU] = 2,
                                  [CLA_DEVICE_ACCELERATOR] = 2,
                                  [CLA_DEVICE_CPU] = 1,
                                  [CLA_DEVICE_SIMULATOR] = 0};

    return ranks[context->device_type];
}

GPtrArray *cla_stress_plan_contexts(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GHashTable) by_host = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_hardware = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *chosen = g_ptr_array_new();

    for (guint i = 0; i < system->contexts->len; i++) {
        ClaContext *context = system->contexts->pdata[i];
        const ClaContext *highest = g_hash_table_lookup(by_host, context->host);
        const ClaContext *best = g_hash_table_lookup(by_hardware, context->hardware);

        if (!highest || rank(context) > rank(highest))
            g_hash_table_insert(by_host, context->host, context);
        if (!best || is_better(context, best))
            g_hash_table_insert(by_hardware, context->hardware, context);
    }
    for (guint i = 0; i < system->contexts->len; i++) {
        ClaContext *context = system->contexts->pdata[i];
        gboolean is_default = context == g_hash_table_lookup(by_hardware, context->hardware) &&
                              rank(context) == rank(g_hash_table_lookup(by_host, context->host));

        if (*plan->contexts ? cla_plan_has_context(plan, context) : is_default)
            g_ptr_array_add(chosen, context);
    }
    return chosen;
}

GPtrArray *cla_stress_plan_tests(const ClaPlan *plan, const ClaSystem *system)
{
    GPtrArray *tests = cla_plan_list_offer(plan, system);

    for (guint i = tests->len; i-- > 0;)
        if (!g_ptr_array_find(system->stress_tests, tests->pdata[i], NULL) ||
            !cla_plan_has_benchmark(plan, tests->pdata[i]))
            g_ptr_array_remove_index(tests, i);
    return tests;
}

static double weigh(const ClaBenchmarkInfo *test)
{
    if (g_str_equal(test->name, CLA_BENCHMARK_STRESS_COMPUTE))
        return 7;
    return g_str_equal(test->name, CLA_BENCHMARK_STRESS_PULSE) ? 2 : 3;
}

double cla_stress_plan_seconds(const ClaPlan *plan, const ClaSystem *system,
                               const ClaBenchmarkInfo *test)
{
    g_autoptr(GPtrArray) tests = cla_stress_plan_tests(plan, system);
    double total = 0;

    for (guint i = 0; i < tests->len; i++)
        total += weigh(tests->pdata[i]);
    return plan->duration * weigh(test) / MAX(total, 1);
}
