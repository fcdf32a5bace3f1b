/* Launches benchmarks once, untimed, on a real SDK, and can then spoil what their verifiers read.
 *
 * Usage: rig LIBRARY PROFILE SPOILED < jobs, with lines of "BENCHMARK CASE PRECISION SIZE" and "-"
 * for none; pairs of "PARAMETER VALUE" may follow. A CASE that ends in .mtx is a matrix file.
 * SPOILED is how many of each verifier's buffers to spoil. It prints a line for each trial: the
 * job, the fault and its place or "sound", the status and the detail, between tabs. With RIG_PIECE
 * set, kernels are launched that many groups at a time. */
#include "base/text.h"
#include "benchmarks/registry.h"
#include "engine/profiles/profile.h"
#include "formats/matrix/matrix.h"
#include "model/protocol.h"
#include "model/shape.h"
#include "worker/harness.h"
#include "worker/sdk.h"
#include "worker/tally.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* So high that no SDK has its descriptor open. */
#define MATRIX_NUMBER 200

typedef enum {
    FAULT_WRONG,
    FAULT_NAN,
    FAULT_NARROW,
} Fault;

static GPtrArray *seen; /* the buffers that the verifier has read */
static const ClaBuffer *target;
static Fault fault;
static gsize spoilt; /* the index in the target */

void *__real_cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count);
void *__wrap_cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count);

/* Half a unit is about one term of a sum. The solver's scalars are sums of squares. */
static double spoil(const ClaTask *task, double value)
{
    gboolean scalar = g_str_equal(task->job->benchmark, "sparse.cg") && target->count <= 11;

    return fault == FAULT_NAN ? NAN : value + (scalar ? value / 4 : 0.5);
}

void *__wrap_cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count)
{
    static void *copy;
    gsize place = spoilt - first;
    void *data = __real_cla_buffer_read(task, buffer, first, count);

    if (!g_ptr_array_find(seen, buffer, NULL))
        g_ptr_array_add(seen, (gpointer) buffer);
    if (!data || buffer != target)
        return data;
    /* A buffer on the host is read in place. */
    g_free(copy);
    data = copy = g_memdup2(data, count * cla_scalar_size(buffer->element));
    for (gsize i = 0; fault == FAULT_NARROW && i < count; i++)
        ((double *) data)[i] = (float) ((double *) data)[i];
    if (fault == FAULT_NARROW || place >= count)
        return data;
    if (buffer->element == CLA_SCALAR_DOUBLE)
        ((double *) data)[place] = spoil(task, ((double *) data)[place]);
    else if (buffer->element == CLA_SCALAR_FLOAT)
        ((float *) data)[place] = (float) spoil(task, ((float *) data)[place]);
    else
        ((guint8 *) data)[place * cla_scalar_size(buffer->element)] ^= 1;
    return data;
}

static gboolean judge(const ClaOperation *operation, const char *line, const char *trial)
{
    ClaAttempt *attempt = operation->task->attempt;

    cla_harness_verify(operation);
    printf("%s\t%s\t%s\t%s%s\n", line, trial, cla_status_names[attempt->status], attempt->detail,
           attempt->log);

    gboolean passed = attempt->status == CLA_STATUS_OK;
    attempt->status = CLA_STATUS_OK;
    return passed;
}

static void spoil_at(const ClaOperation *operation, const char *line, Fault kind, gsize index)
{
    static const char *const names[] = {"wrong", "nan", "narrow"};
    g_autofree char *trial = g_strdup_printf("%s %zu of %zu", names[kind], index, target->count);

    fault = kind;
    spoilt = index;
    judge(operation, line, trial);
}

static void try_faults(const ClaOperation *operation, const char *line, guint buffers)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(line));

    for (guint i = 0; i < MIN(buffers, seen->len); i++) {
        target = seen->pdata[i];
        spoil_at(operation, line, FAULT_WRONG, 0);
        spoil_at(operation, line, FAULT_WRONG, target->count - 1);
        spoil_at(operation, line, FAULT_WRONG,
                 (gsize) g_rand_double_range(random, 0, target->count));
        if (cla_scalar_is_real(target->element))
            spoil_at(operation, line, FAULT_NAN,
                     (gsize) g_rand_double_range(random, 0, target->count));
        if (target->element == CLA_SCALAR_DOUBLE)
            spoil_at(operation, line, FAULT_NARROW, 0);
    }
    target = NULL;
    /* As if one more operation had been dropped. */
    cla_buffers_poison(operation->task);
    operation->task->operations++;
    judge(operation, line, "unwritten");
}

static void give_matrix(ClaJob *job, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaMatrix) matrix = cla_matrix_load(path, NULL, &error);

    g_assert_no_error(error);
    job->matrix = MATRIX_NUMBER;
    dup2(matrix->csr->fd, CLA_PROTOCOL_MATRIX_FD(job->matrix));
}

static void run_line(ClaSession *session, const char *line, const char *profile, guint spoiled)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(ClaJob) job = cla_job_new();
    g_autoptr(ClaAttempt) outcome = cla_attempt_new();
    const ClaBenchmark *const *benchmark = cla_registry;
    int precision = cla_name_lookup(cla_precision_names, words[2]);

    while (!g_str_equal((*benchmark)->name, words[0]))
        benchmark++;
    cla_text_set(&job->benchmark, words[0]);
    cla_text_set(&job->case_name, words[1]);
    job->on_matrix_units = (*benchmark)->needs_matrix_units;
    job->precision = MAX(precision, CLA_PRECISION_NONE);
    job->size = g_ascii_strtoll(words[3], NULL, 10);
    if (strchr(words[3], 'x'))
        cla_shape_apply(words[3], job);
    if (g_str_has_suffix(words[1], ".mtx"))
        give_matrix(job, words[1]);
    /* With a budget, the peaks try all their shapes. */
    job->budget = 1;
    cla_profile_apply(profile, job);
    for (char **pair = words + 4; *pair; pair += 2)
        cla_job_set_parameter(job, pair[0], g_ascii_strtoll(pair[1], NULL, 10));

    ClaTask *task = cla_task_new(session, job);
    ClaOperation operation = cla_harness_prepare(task, *benchmark);
    for (guint i = 0; g_getenv("RIG_PIECE") && i < task->steps->len; i++)
        ((ClaStep *) task->steps->pdata[i])->piece =
            g_ascii_strtoull(g_getenv("RIG_PIECE"), NULL, 10);
    cla_timing_first(&operation);
    cla_tally_check(task, FALSE);
    g_ptr_array_set_size(seen, 0);
    if (judge(&operation, line, "sound") && spoiled > 0)
        try_faults(&operation, line, spoiled);
    cla_harness_end(task, outcome);
    g_assert_cmpstr(outcome->detail, ==, "");
}

int main(int argc, char **argv)
{
    g_autoptr(ClaAttempt) outcome = cla_attempt_new();
    char line[256];

    /* The wrapper announces its stages there. */
    dup2(open("/dev/null", O_WRONLY), CLA_PROTOCOL_FD);
    g_assert_cmpint(argc, ==, 4);
    seen = g_ptr_array_new();

    g_autoptr(GPtrArray) devices = cla_sdk_enumerate(argv[1], outcome);
    g_assert_cmpstr(outcome->detail, ==, "");

    ClaSession *session =
        cla_session_open(argv[1], ((ClaDevice *) devices->pdata[0])->info, outcome);
    g_assert_cmpstr(outcome->detail, ==, "");
    while (fgets(line, sizeof line, stdin))
        run_line(session, g_strchomp(line), argv[2], g_ascii_strtoull(argv[3], NULL, 10));
    cla_session_close(session, outcome);
    return 0;
}
