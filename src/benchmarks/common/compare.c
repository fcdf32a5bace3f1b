#include "benchmarks/common/compare.h"

#include "benchmarks/common/parallel.h"
#include "benchmarks/common/values.h"

/* Few enough to stay in the nearest cache. */
#define CLAIMS_AT_A_TIME 256

typedef struct {
    ClaExpect expect;
    gconstpointer data;
    GMutex lock; /* over the rest */
    double largest_error;
    gsize wrong_index; /* the least so far, or G_MAXSIZE */
    ClaClaim wrong;
} Judge;

/* Returns the place of the first wrong claim, or @count. */
static gsize find_wrong(const ClaClaim *claims, gsize count, double *largest_error)
{
    for (gsize i = 0; i < count; i++) {
        double error = fabs(claims[i].value - claims[i].expected);

        if (G_UNLIKELY(!cla_check_is_within(error, claims[i].tolerance)))
            return i;
        if (G_UNLIKELY(error > *largest_error * claims[i].scale) && claims[i].scale > 0)
            *largest_error = error / claims[i].scale;
    }
    return count;
}

static gboolean judge_values(gpointer data, gsize first, gsize count, const double *values)
{
    Judge *judge = data;
    ClaClaim claims[CLAIMS_AT_A_TIME];
    const ClaClaim *wrong = NULL;
    double largest_error = 0;
    gsize done = 0;

    while (done < count && !wrong) {
        gsize length = MIN(count - done, CLAIMS_AT_A_TIME);

        for (gsize i = 0; values && i < length; i++)
            claims[i].value = values[done + i];
        judge->expect(judge->data, first + done, length, claims);

        gsize right = find_wrong(claims, length, &largest_error);
        wrong = right < length ? &claims[right] : NULL;
        done += right;
    }

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&judge->lock);
    judge->largest_error = MAX(judge->largest_error, largest_error);
    if (wrong && first + done < judge->wrong_index) {
        judge->wrong_index = first + done;
        judge->wrong = *wrong;
    }
    return !wrong;
}

static gboolean judge_relation(gpointer data, gsize first, gsize count)
{
    return judge_values(data, first, count, NULL);
}

static void conclude(ClaTask *task, const char *name, Judge *judge)
{
    task->attempt->max_error = MAX(task->attempt->max_error, judge->largest_error);
    if (judge->wrong_index != G_MAXSIZE)
        cla_check_fail(task, name, judge->wrong_index, judge->wrong.value, judge->wrong.expected,
                       judge->wrong.tolerance);
    g_mutex_clear(&judge->lock);
}

void cla_compare_buffer(ClaTask *task, const char *name, const ClaBuffer *buffer, ClaExpect expect,
                        gconstpointer data, gsize steps)
{
    Judge judge = {expect, data, .wrong_index = G_MAXSIZE};

    g_mutex_init(&judge.lock);
    cla_values_visit(task, buffer, cla_parallel_share(steps), judge_values, &judge);
    conclude(task, name, &judge);
}

void cla_compare_relation(ClaTask *task, const char *name, gsize count, ClaExpect expect,
                          gconstpointer data, gsize steps)
{
    Judge judge = {expect, data, .wrong_index = G_MAXSIZE};
    gconstpointer buffer = g_steal_pointer(&task->last_read);

    g_mutex_init(&judge.lock);
    if (cla_task_ok(task))
        cla_parallel_run(judge_relation, &judge, count, cla_parallel_share(steps));
    conclude(task, name, &judge);
    task->last_read = buffer;
}
