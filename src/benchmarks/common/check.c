#include "benchmarks/common/check.h"

#include "worker/buffer.h"

long double cla_check_tolerance(const ClaTask *task, const ClaTerms *terms, double depth)
{
    return cla_check_tolerance_at(task, sqrtl(terms->squares), depth);
}

gboolean cla_check_fail(ClaTask *task, const char *name, gsize index, double value, double expected,
                        double tolerance)
{
    int digits = cla_task_format(task)->stored == CLA_SCALAR_DOUBLE ? 17 : 10;

    if (cla_task_ok(task) && task->last_read)
        cla_buffer_expect_element(task, index, expected, tolerance);
    if (isnan(value))
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "%s[%" G_GSIZE_FORMAT "] is NaN or was never written; it should be %.*g.",
                      name, index, digits, expected);
    else
        cla_task_fail(task, CLA_STATUS_WRONG,
                      "%s[%" G_GSIZE_FORMAT "] is %.*g; it should be %.*g ± %.2g.", name, index,
                      digits, value, digits, expected, tolerance);
    return FALSE;
}

gboolean cla_check_sum(ClaTask *task, const char *name, gsize index, long double value,
                       const ClaTerms *terms, double depth)
{
    long double scale = sqrtl(terms->squares);

    return cla_check_near(task, name, index, (double) value, (double) terms->sum, (double) scale,
                          (double) cla_check_tolerance_at(task, scale, depth));
}

gboolean cla_check_relation(ClaTask *task, const char *name, gsize index, long double value,
                            const ClaTerms *terms, double depth)
{
    gconstpointer buffer = g_steal_pointer(&task->last_read);
    gboolean ok = cla_check_sum(task, name, index, value, terms, depth);

    task->last_read = buffer;
    return ok;
}
