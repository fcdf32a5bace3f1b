#include "benchmarks/probe/probe.h"

#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"

typedef struct {
    const ClaIntegerProbe *probe;
    ClaProbeLaunch launch;
    ClaBuffer *out;
} State;

const char *cla_probe_source(ClaTask *task, const char *name)
{
    g_autofree char *file = g_strdup_printf("probe/%s.cl", name);
    const char *files[] = {task->job->precision ? "probe/prelude.cl" : NULL, file};

    return cla_task_keep(task, cla_kernels_source(files, G_N_ELEMENTS(files)), g_free);
}

void cla_probe_require(ClaTask *task, gboolean has, const char *feature)
{
    if (!has)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device lacks %s.", feature);
}

ClaProgram cla_probe_build(ClaTask *task, const char *name)
{
    const char *source = cla_probe_source(task, name);
    g_autoptr(GString) options = g_string_new(NULL);

    if (task->job->precision)
        g_string_printf(options, "-DPRECISION=%d", cla_kernels_precision(task));
    for (char **parameter = task->job->parameters; *parameter; parameter++)
        g_string_append_printf(options, " -D%s", *parameter);
    return cla_program_build(task, &(ClaBuild){source, options->str, .group = 1});
}

void cla_probe_expect_copy(const ClaProbeLaunch *launch, guint32 *out)
{
    memcpy(out, launch->in, launch->items * sizeof *out);
}

ClaBuffer *cla_probe_upload(ClaTask *task, gsize count, const guint32 *values, guint flags)
{
    ClaBuffer *buffer = cla_buffer_new(task, CLA_SCALAR_UINT, count, flags);

    cla_buffer_write(task, buffer, 0, count, values);
    return buffer;
}

guint32 *cla_probe_draw(ClaTask *task, gsize count)
{
    guint32 *values = cla_task_array(task, guint32, count);

    for (gsize i = 0; i < count; i++)
        values[i] = cla_random_bits((ClaRandom){.seed = 1}, i);
    return values;
}

static void compare(ClaTask *task, const double *out, const guint32 *expected, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if (!cla_check_exact(task, "out", i, out[i], expected[i]))
            return;
}

void cla_probe_compare(ClaTask *task, const ClaBuffer *buffer, const guint32 *expected)
{
    g_autofree double *out = cla_values_download(task, buffer);

    compare(task, out, expected, buffer->count);
}

static ClaRange choose_range(ClaTask *task, const ClaIntegerProbe *probe, ClaProgram program)
{
    if (probe->choose_range)
        return cla_steps_settle_range(task, probe->choose_range(task, program));

    ClaRange range = probe->range;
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
    if (probe->extension)
        cla_probe_require(task, cla_program_has_extension(task, probe->extension),
                          probe->extension);

    ClaProgram program = probe->build ? probe->build(task) : cla_probe_build(task, probe->file);
    ClaProbeLaunch launch = {task, choose_range(task, probe, program), .items = 1};

    for (guint i = 0; i < launch.range.dimensions; i++)
        launch.items *= launch.range.global[i];

    gsize inputs = 4 * (launch.items + 1);
    gsize outputs = launch.items * MAX(probe->outputs_each, 1);
    if (!cla_values_reserve(task, (double) inputs + outputs, MAX(inputs, outputs)) ||
        !cla_reserve(task, (ClaNeeds){.host_bytes = 4.0 * inputs + 20.0 * outputs}))
        return;
    launch.in = cla_probe_draw(task, inputs);

    ClaArgument arguments[] = {CLA_MEMORY(cla_indices_upload(task, inputs, launch.in)),
                               {0},
                               probe->shares
                                   ? (ClaArgument){.size = launch.range.local[0] * sizeof(cl_uint)}
                                   : probe->value};
    *state = (State){probe, launch,
                     probe->zeroed
                         ? cla_indices_upload(task, outputs, cla_task_array(task, guint32, outputs))
                         : cla_values_output(task, outputs)};
    arguments[1] = CLA_MEMORY(state->out);
    cla_steps_add_range(task, program, "probe", launch.range, arguments, arguments[2].size ? 3 : 2);
}

static void verify(ClaTask *task, gpointer data)
{
    State *state = data;
    guint32 *expected = cla_task_array(task, guint32, state->out->count);
    g_autofree double *out = cla_values_download(task, state->out);

    state->launch.out = out;
    state->probe->expect(&state->launch, expected);
    compare(task, out, expected, state->out->count);
}

const ClaMethod cla_integer_probe_method = {
    .state_size = sizeof(State), .prepare = prepare, .verify = verify};
