#include "benchmarks/probe/probe.h"

#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"

typedef struct {
    const ClaIntegerProbe *probe;
    ClaTrial trial;
    ClaBuffer *out;
} State;

ClaProgram cla_probe_build(ClaTask *task, const char *name)
{
    g_autofree char *file = g_strdup_printf("probe/%s.cl", name);
    g_autofree char *source = cla_kernels_source(
        (const char *[]){task->job->precision ? "probe/prelude.cl" : NULL, file}, 2);
    g_autoptr(GString) options = g_string_new(NULL);

    if (task->job->precision)
        g_string_printf(options, "-DPRECISION=%d", cla_kernels_precision(task));
    for (char **parameter = task->job->parameters; *parameter; parameter++)
        g_string_append_printf(options, " -D%s", *parameter);
    return cla_program_build(task, &(ClaBuild){source, options->str, .group = 1});
}

const guint32 *cla_probe_draw(ClaTask *task, gsize count)
{
    guint32 *values = cla_task_array(task, guint32, count);

    for (gsize i = 0; i < count; i++)
        values[i] = cla_random_bits((ClaRandom){.seed = 1}, i);
    return values;
}

void cla_probe_compare(ClaTask *task, const ClaBuffer *buffer, const guint32 *expected)
{
    g_autofree double *out = cla_values_download(task, buffer);

    for (gsize i = 0; i < buffer->count; i++)
        if (!cla_check_exact(task, "out", i, out[i], expected[i]))
            return;
}

static ClaRange choose_range(ClaTask *task, const ClaIntegerProbe *probe, ClaProgram program)
{
    ClaRange range = probe->range;

    if (probe->largest) {
        gsize limit = MIN(cla_steps_find_group_limit(task, program, "probe"),
                          MAX(task->device->local_memory_bytes / sizeof(cl_uint) / 2, 1));

        range = (ClaRange){1, .global = {2 * limit}, .local = {limit}};
    }
    while ((gint64) range.local[0] > task->device->max_work_group && range.local[0] % 2 == 0)
        range.local[0] /= 2;
    return cla_steps_settle_range(task, range);
}

static void prepare(ClaTask *task, gpointer data)
{
    State *state = data;
    const ClaIntegerProbe *probe = task->detail;

    while (probe->case_name && !g_str_equal(probe->case_name, task->job->case_name))
        probe++;

    ClaProgram program = cla_probe_build(task, probe->file);
    ClaTrial trial = {task, choose_range(task, probe, program), .items = 1};

    for (guint i = 0; i < trial.range.dimensions; i++)
        trial.items *= trial.range.global[i];

    gsize inputs = 4 * (trial.items + 1);
    gsize outputs = trial.items * MAX(probe->outputs_each, 1);
    trial.in = cla_probe_draw(task, inputs);

    ClaArgument arguments[] = {CLA_MEMORY(cla_indices_upload(task, inputs, trial.in)),
                               {0},
                               probe->shares
                                   ? (ClaArgument){.size = trial.range.local[0] * sizeof(cl_uint)}
                                   : probe->value};
    *state = (State){probe, trial,
                     probe->zeroed
                         ? cla_indices_upload(task, outputs, cla_task_array(task, guint32, outputs))
                         : cla_values_output(task, outputs)};
    arguments[1] = CLA_MEMORY(state->out);
    cla_steps_add_range(task, probe->reloaded ? cla_program_reload(task, program) : program,
                        "probe", trial.range, arguments, arguments[2].size ? 3 : 2);
}

static void verify(ClaTask *task, gpointer data)
{
    const State *state = data;
    guint32 *expected = cla_task_array(task, guint32, state->out->count);

    state->probe->expect(&state->trial, expected);
    cla_probe_compare(task, state->out, expected);
}

const ClaMethod cla_integer_probe_method = {
    .state_size = sizeof(State), .prepare = prepare, .verify = verify};
