#include "engine/sweep.h"

#include "base/text.h"
#include "model/plan-scope.h"
#include "model/shape.h"

#include <glib/gi18n.h>
#include <math.h>

#define FP16 CLA_PRECISION_BIT(CLA_PRECISION_FP16)
#define FP32 CLA_PRECISION_BIT(CLA_PRECISION_FP32)
#define FP64 CLA_PRECISION_BIT(CLA_PRECISION_FP64)

/* The user chose these sizes, so only a forbidding one is left out. */
#define RANGE_LIMIT_SECONDS 10

/* Making, uploading and checking the data at the headline size. */
#define HEADLINE_COST_SECONDS 0.4

#define LAST_AWKWARD_LENGTH 10007
#define LAST_AWKWARD_ORDER 261

static const ClaEffort presets[] = {
    [CLA_PRESET_QUICK] = {FP32, FALSE, 2, 4, 0, 1, 0.15, 0.3, 0, {0}},
    [CLA_PRESET_STANDARD] = {FP32 | FP64, FALSE, 1, 16, 0, 5, 0.1, 0.6, 4, {165, 105}},
    [CLA_PRESET_THOROUGH] = {CLA_ALL_PRECISIONS, TRUE, 1, 16, 1, 5, 0.15, 3, 6, {0}},
};

static const ClaEffort *find_effort(const ClaPlan *plan)
{
    return cla_plan_kind(plan)->effort ? cla_plan_kind(plan)->effort : &presets[plan->preset];
}

guint cla_sweep_precisions(ClaPreset preset)
{
    return presets[preset].precisions;
}

int cla_sweep_rounds(const ClaPlan *plan)
{
    g_return_val_if_fail(plan != NULL, 0);

    return plan->repeat > 0 ? (int) plan->repeat : MAX(find_effort(plan)->rounds, 1);
}

double cla_sweep_figure_seconds(const ClaPlan *plan)
{
    g_return_val_if_fail(plan != NULL, 0);

    return plan->repeat > 0 ? 0 : find_effort(plan)->figure_seconds;
}

double cla_sweep_goal_seconds(const ClaPlan *plan, const ClaContext *context)
{
    g_return_val_if_fail(plan != NULL && context != NULL, 0);

    double goal = find_effort(plan)->goals[cla_context_is_card(context)];

    return goal > 0 && plan->repeat == 0 ? goal : INFINITY;
}

static void free_sweep(gpointer data)
{
    ClaSweep *sweep = data;

    cla_record_unref(sweep->job);
    g_array_unref(sweep->sizes);
    g_free(sweep);
}

static gint64 find_usual_headline(const ClaSweep *sweep)
{
    switch (sweep->context->device_type) {
    case CLA_DEVICE_CPU:
        return sweep->benchmark->cpu_size;
    case CLA_DEVICE_SIMULATOR:
        return sweep->benchmark->simulator_size;
    default:
        return sweep->benchmark->gpu_size;
    }
}

static gint64 headline_size(const ClaSweep *sweep)
{
    const ClaBenchmarkInfo *benchmark = sweep->benchmark;
    guint index = cla_name_lookup((const char *const *) benchmark->cases, sweep->job->case_name);
    gint64 weight = 1;

    if (!sweep->job->matrix && index < benchmark->case_weights->len)
        weight = MAX(g_array_index(benchmark->case_weights, gint64, index), 1);
    return find_usual_headline(sweep) / weight;
}

/* The highest step that is at most @size, or the first. */
static int find_size(const GArray *size_axis, gint64 size)
{
    int index = (int) size_axis->len - 1;

    while (index > 0 && g_array_index(size_axis, gint64, index) > size)
        index--;
    return index;
}

static void add_axis_sizes(ClaSweep *sweep, int lowest, int highest, int stride)
{
    const GArray *size_axis = sweep->benchmark->sizes;

    for (int index = MIN(highest, (int) size_axis->len - 1); index >= MAX(lowest, 0);
         index -= stride)
        g_array_prepend_val(sweep->sizes, g_array_index(size_axis, gint64, index));
}

static const ClaSizeRange *find_range(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    for (guint i = 0; i < plan->ranges->len; i++)
        if (g_str_equal(((ClaSizeRange *) plan->ranges->pdata[i])->family, benchmark->family))
            return plan->ranges->pdata[i];
    return NULL;
}

/* One that leaves most work-items idle, and two that no tile or vector divides. */
void cla_sweep_add_awkward_sizes(const ClaSweep *sweep, GArray *sizes)
{
    g_return_if_fail(sweep != NULL);

    static const gint64 awkward[][3] = {{1, 257, LAST_AWKWARD_LENGTH}, {1, 67, LAST_AWKWARD_ORDER}};

    g_array_append_vals(sizes, awkward[sweep->benchmark->growth > 1],
                        sweep->context->device_type == CLA_DEVICE_SIMULATOR ? 2 : 3);
}

void cla_sweep_stand_in_for_large(const ClaSweep *sweep, ClaJob *job)
{
    g_return_if_fail(sweep != NULL && job != NULL);

    if (sweep->benchmark->growth > 2 && job->size == LAST_AWKWARD_ORDER && !*job->shape)
        cla_job_set_parameter(job, "ALWAYS_PACK", 1);
    if (sweep->benchmark->growth == 1 && job->size == LAST_AWKWARD_LENGTH)
        job->cache_bytes = 0;
}

static void choose_sizes(ClaSweep *sweep, const ClaPlan *plan)
{
    const ClaEffort *effort = find_effort(plan);
    const GArray *size_axis = sweep->benchmark->sizes;
    const ClaSizeRange *range = find_range(plan, sweep->benchmark);

    if (size_axis->len == 0) {
        g_array_set_size(sweep->sizes, 1);
    } else if (sweep->job->matrix) {
        g_array_append_val(sweep->sizes,
                           ((ClaMatrixInfo *) plan->matrices->pdata[sweep->job->matrix - 1])->rows);
    } else if (*sweep->job->shape) {
        g_array_append_val(sweep->sizes, sweep->job->size);
    } else if (plan->sizes->len > 0) {
        g_array_append_vals(sweep->sizes, plan->sizes->data, plan->sizes->len);
    } else if (!*sweep->benchmark->unit) {
        add_axis_sizes(sweep, 0, G_MAXINT, 1);
    } else if (!cla_plan_kind(plan)->timed) {
        cla_sweep_add_awkward_sizes(sweep, sweep->sizes);
    } else if (range) {
        gint64 to = range->to ? range->to : MAX(range->from, headline_size(sweep));

        add_axis_sizes(sweep, find_size(size_axis, range->from), find_size(size_axis, to), 1);
        sweep->limit = RANGE_LIMIT_SECONDS;
    } else {
        int headline = find_size(size_axis, headline_size(sweep));

        add_axis_sizes(sweep, headline - effort->below, headline + effort->above, effort->stride);
        sweep->limit = effort->limit;
        sweep->by_preset = TRUE;
    }
}

/* A device that has no matrix units gets rows in one precision, to say so. */
static guint choose_matrix_precisions(const ClaPlan *plan, const ClaSweep *pattern)
{
    guint offered = pattern->context->matrix_precisions & pattern->benchmark->precisions;
    guint usual = offered & (find_effort(plan)->precisions | FP16);

    if (!offered)
        return FP64;
    return cla_text_listed(plan->benchmarks, pattern->benchmark->name) ? offered : usual;
}

static guint choose_precisions(const ClaPlan *plan, const ClaSweep *pattern)
{
    const ClaBenchmarkInfo *benchmark = pattern->benchmark;

    if (benchmark->needs_matrix_units && plan->precisions == 0)
        return choose_matrix_precisions(plan, pattern);
    if (benchmark->precisions == 0)
        return CLA_PRECISION_BIT(CLA_PRECISION_NONE);
    if (plan->precisions == 0) {
        guint usual = benchmark->precisions & find_effort(plan)->precisions;

        return usual || !cla_plan_names_benchmark(plan, benchmark) ? usual : benchmark->precisions;
    }
    /* What was asked for by name gets a row, if only to say that it does not exist. */
    if (cla_text_listed(plan->benchmarks, benchmark->name))
        return plan->precisions;
    return benchmark->precisions & plan->precisions;
}

/* Probes have no profile. */
static void set_defaults(ClaSweep *sweep)
{
    for (guint i = 0; i < sweep->benchmark->parameters->len; i++) {
        const ClaParameter *parameter = sweep->benchmark->parameters->pdata[i];

        if (!*parameter->variant)
            cla_job_set_parameter(sweep->job, parameter->name,
                                  g_array_index(parameter->values, gint64, 0));
    }
}

/* @shape may be NULL. */
static void add_sweep(GPtrArray *sweeps, const ClaPlan *plan, const ClaSweep *pattern,
                      const ClaCase *own, ClaPrecision precision, const char *shape)
{
    ClaSweep *sweep = g_memdup2(pattern, sizeof *pattern);

    sweep->sizes = g_array_new(FALSE, TRUE, sizeof(gint64));
    sweep->job = cla_job_new();
    cla_text_set(&sweep->job->benchmark, pattern->benchmark->name);
    cla_text_set(&sweep->job->case_name, own->name);
    cla_text_set(&sweep->job->label, own->label ? own->label : "");
    sweep->job->precision = precision;
    sweep->job->on_matrix_units = pattern->benchmark->needs_matrix_units;
    sweep->job->matrix = own->matrix;
    sweep->job->kernel_file = own->kernel_file;
    sweep->job->test = own->test;
    sweep->budget = find_effort(plan)->budget;
    sweep->job->cache_bytes = pattern->context->cache_bytes;
    sweep->job->all_widths = pattern->benchmark->cases_per_program > 1 &&
                             cla_plan_names_benchmark(plan, pattern->benchmark);
    if (own->kernel_file)
        cla_plan_describe_test(plan, sweep->job);
    if (shape)
        cla_shape_apply(shape, sweep->job);
    set_defaults(sweep);
    choose_sizes(sweep, plan);
    g_ptr_array_add(sweeps, sweep);
}

/* Only the first sweep of a benchmark can be a headline. */
static void add_case(GPtrArray *sweeps, const ClaPlan *plan, ClaSweep *pattern, const ClaCase *own)
{
    guint precisions = choose_precisions(plan, pattern);
    gboolean shaped = pattern->benchmark->takes_shape && *plan->shapes;

    for (int precision = 0; cla_precision_names[precision]; precision++) {
        if (!(precisions & CLA_PRECISION_BIT(precision)))
            continue;
        if (!shaped || plan->sizes->len > 0)
            add_sweep(sweeps, plan, pattern, own, precision, NULL);
        for (char **shape = plan->shapes; shaped && *shape; shape++)
            add_sweep(sweeps, plan, pattern, own, precision, *shape);
        pattern->pass = CLA_PASS_REST;
    }
}

static gboolean runs_all_cases(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return find_effort(plan)->all_cases || benchmark->shows_all_cases ||
           cla_plan_names_benchmark(plan, benchmark);
}

/* A built-in function or generated kernel that is named stands for itself, whichever benchmark of
 * the family has it. */
static gboolean yields_to_function(const ClaPlan *plan, const ClaSystem *system,
                                   const ClaBenchmarkInfo *benchmark)
{
    if (benchmark->cases_per_program == 0 || cla_text_listed(plan->benchmarks, benchmark->name))
        return FALSE;
    for (guint i = 0; i < system->probes->len; i++) {
        const ClaBenchmarkInfo *other = system->probes->pdata[i];

        if (other->cases_per_program > 0 && g_str_equal(other->family, benchmark->family) &&
            cla_plan_names_case(plan, other))
            return TRUE;
    }
    return FALSE;
}

/* Of the sweeps from @first on. */
static void share_greatest_size(const GPtrArray *sweeps, guint first)
{
    gint64 greatest = 0;

    for (guint i = first; i < sweeps->len; i++) {
        const GArray *sizes = ((const ClaSweep *) sweeps->pdata[i])->sizes;

        for (guint j = 0; j < sizes->len; j++)
            greatest = MAX(greatest, g_array_index(sizes, gint64, j));
    }
    for (guint i = first; i < sweeps->len; i++)
        ((ClaSweep *) sweeps->pdata[i])->greatest = greatest;
}

static void add_benchmark(GPtrArray *sweeps, const ClaPlan *plan, const ClaSystem *system,
                          const ClaContext *context, const ClaBenchmarkInfo *benchmark)
{
    ClaSweep pattern = {context, benchmark, cla_system_sdk(system, context->sdk),
                        .pass = benchmark->rank == CLA_RANK_HEADLINE ? 1 : CLA_PASS_REST};
    g_autoptr(GArray) cases = cla_plan_list_cases(plan, benchmark);
    gboolean named = cla_plan_names_case(plan, benchmark);
    gboolean lacks_units = benchmark->needs_matrix_units && !context->matrix_precisions;
    gboolean all = !lacks_units && runs_all_cases(plan, benchmark);

    if (!named && yields_to_function(plan, system, benchmark))
        return;
    if (find_effort(plan)->tunes && benchmark->parameters->len == 0)
        return;
    /* A peak is only the roof over other figures, so one that the device lacks needs no row. */
    if (lacks_units && benchmark->sizes->len == 0 &&
        !cla_text_listed(plan->benchmarks, benchmark->name))
        return;
    if (cases->len == 0)
        add_case(sweeps, plan, &pattern, &(ClaCase){.name = ""});
    for (guint i = 0; i < cases->len; i++) {
        const ClaCase *own = &g_array_index(cases, ClaCase, i);

        if (named ? cla_plan_has_case(plan, own)
                  : all || own->matrix || own->kernel_file || i == 0) {
            add_case(sweeps, plan, &pattern, own);
            if (find_effort(plan)->tunes)
                break;
        }
    }
}

/* Within a family, only a matrix's case makes for other inputs. */
static void number_sweeps(const GPtrArray *sweeps)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < sweeps->len; i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        g_autofree char *kind =
            g_strdup_printf("%s %d %s", sweep->benchmark->family, sweep->job->precision,
                            sweep->benchmark->takes_matrix ? sweep->job->case_name : "");
        const ClaSweep *first = g_hash_table_lookup(firsts, kind);

        sweep->place = (int) i;
        sweep->inputs = first ? first->place : sweep->place;
        if (!first)
            g_hash_table_insert(firsts, g_steal_pointer(&kind), sweep);
    }
}

GPtrArray *cla_sweeps_new(const ClaPlan *plan, const ClaSystem *system)
{
    g_return_val_if_fail(plan != NULL && system != NULL, NULL);

    GPtrArray *sweeps = g_ptr_array_new_with_free_func(free_sweep);
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(plan, system);

    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        if (!cla_plan_has_context(plan, context))
            continue;
        for (guint j = 0; j < offer->len; j++) {
            guint first = sweeps->len;

            if (cla_plan_has_benchmark(plan, offer->pdata[j]))
                add_benchmark(sweeps, plan, system, context, offer->pdata[j]);
            share_greatest_size(sweeps, first);
        }
    }
    number_sweeps(sweeps);
    return sweeps;
}

gboolean cla_sweep_extend(ClaSweep *sweep)
{
    g_return_val_if_fail(sweep != NULL, FALSE);

    const GArray *size_axis = sweep->benchmark->sizes;
    guint next =
        find_size(size_axis, g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1)) + 1;

    if (next < size_axis->len)
        g_array_append_val(sweep->sizes, g_array_index(size_axis, gint64, next));
    return next < size_axis->len;
}

static char *find_matrix_obstacle(const ClaContext *context, ClaPrecision precision)
{
    if (!context->matrix_precisions)
        return g_strdup(N_("It needs a GPU with matrix units, under its maker’s own SDK."));
    if (!cla_context_has_precision(context, precision, TRUE))
        return g_strdup(N_("The device has no matrix units for this precision."));
    return NULL;
}

char *cla_sweep_obstacle(const ClaSweep *sweep)
{
    ClaPrecision precision = sweep->job->precision;
    const char *name = cla_precision_names[precision];
    const char *advice = cla_context_advise_fp64(sweep->context, sweep->sdk);

    if (precision && !(sweep->benchmark->precisions & CLA_PRECISION_BIT(precision)))
        return g_strdup_printf("The benchmark has no %s form.", name);
    if (sweep->benchmark->needs_matrix_units)
        return find_matrix_obstacle(sweep->context, precision);
    if (precision == CLA_PRECISION_FP64 && advice)
        return g_strdup(advice);
    if (!cla_context_has_precision(sweep->context, precision, FALSE) &&
        !cla_context_hides_precision(sweep->context, precision))
        return g_strdup(cla_number_formats[precision].lack);
    return NULL;
}

gboolean cla_sweep_is_minor(const ClaSweep *sweep, gint64 size)
{
    return sweep->by_preset && size < headline_size(sweep);
}

static double choose_budget(const ClaSweep *sweep, gint64 size)
{
    if (!cla_sweep_is_minor(sweep, size))
        return sweep->budget;
    /* A GPU runs nothing else between samples, so fewer do. */
    return sweep->budget * (sweep->context->device_type == CLA_DEVICE_GPU ? 0.15 : 0.3);
}

ClaJob *cla_sweep_job(const ClaSweep *sweep, guint index)
{
    g_return_val_if_fail(sweep != NULL, NULL);

    ClaJob *job = cla_record_copy(sweep->job);

    job->size = g_array_index(sweep->sizes, gint64, index);
    job->budget = choose_budget(sweep, job->size);
    return job;
}

double cla_sweep_cost(const ClaSweep *sweep, gint64 size)
{
    g_return_val_if_fail(sweep != NULL, 0);

    g_autofree char *obstacle = cla_sweep_obstacle(sweep);
    double share =
        size > 0 ? pow((double) size / headline_size(sweep), sweep->benchmark->growth) : 1;

    return obstacle ? 0 : choose_budget(sweep, size) + HEADLINE_COST_SECONDS * MIN(share, 100);
}
