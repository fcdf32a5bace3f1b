#include "engine/diagnose/variation.h"

#include "base/text.h"
#include "engine/profiles/parameter-check.h"

#include <string.h>

#define LOCAL_SIZE "with local size "
#define MODEST_GROUP 16
#define MODEST_SIZE 64

typedef struct {
    const ClaJobLoopConfig *config;
    const ClaAttempt *failure;
    const ClaJob *job;
    const ClaContext *context;
    const ClaBenchmarkInfo *benchmark;
    GPtrArray *list;
} Source;

static void free_variation(gpointer data)
{
    ClaVariation *variation = data;

    g_free(variation->lead);
    g_free(variation->value);
    g_free(variation->original);
    cla_record_unref(variation->job);
    g_free(variation);
}

/* Returns it for the caller to make the change. */
static ClaVariation *add(const Source *source, const char *lead, const char *value,
                         const char *original)
{
    ClaVariation variation = {g_strdup(lead), g_strdup(value), g_strdup(original),
                              cla_record_copy(source->job), .context = source->context};

    g_ptr_array_add(source->list, g_memdup2(&variation, sizeof variation));
    return source->list->pdata[source->list->len - 1];
}

static ClaVariation *add_number(const Source *source, const char *lead, gint64 value,
                                gint64 original)
{
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, value);
    g_autofree char *before = g_strdup_printf("%" G_GINT64_FORMAT, original);

    return add(source, lead, now, before);
}

static char *describe_local_size(const gint64 *sizes, guint dimensions)
{
    GString *text = g_string_new(sizes[0] ? "" : "NULL");

    for (guint i = 0; sizes[0] && i < dimensions; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? "×" : "", sizes[i]);
    return g_string_free(text, FALSE);
}

static void add_local_size(const Source *source, const gint64 *sizes, const gint64 *original,
                           guint dimensions)
{
    g_autofree char *now = describe_local_size(sizes, dimensions);
    g_autofree char *before = describe_local_size(original, dimensions);
    ClaVariation *variation = add(source, LOCAL_SIZE, now, before);

    g_array_append_vals(variation->job->local_size, sizes, dimensions);
    variation->trust = source->job->kernel_file ? CLA_TRUST_PASSING : CLA_TRUST_ALL;
}

/* Sets all three @sides, and returns how many of them @kernel's launch has. */
static guint read_local_size(const ClaCall *kernel, gint64 *sides)
{
    guint dimensions = CLAMP(cla_call_number(kernel, CLA_KERNEL_DIMENSIONS), 0, 3);

    for (guint i = 0; i < 3; i++)
        sides[i] = i < dimensions ? cla_call_number(kernel, CLA_KERNEL_LOCAL + i) : 1;
    return dimensions;
}

/* A larger group than a user's test names could overrun its local memory. */
static void vary_local_size(const Source *source)
{
    const ClaCall *kernel = cla_calls_find_last(source->failure->calls, CLA_CALL_KERNEL);
    gint64 local[3] = {0};
    guint dimensions = kernel ? read_local_size(kernel, local) : 0;
    gint64 other[3] = {1, 1, 1};
    gint64 group = 1;
    guint longest = 0;

    if (dimensions == 0 || !(source->benchmark->any_local_size || source->job->kernel_file))
        return;
    for (guint i = 0; i < dimensions; i++) {
        group *= local[i];
        longest = local[i] >= local[longest] ? i : longest;
    }
    if (group != 1)
        add_local_size(source, other, local, dimensions);
    if (group > 2 && local[longest] % 2 == 0) {
        memcpy(other, local, sizeof other);
        other[longest] /= 2;
    } else if (group == 0 || (group == 1 && !source->job->kernel_file)) {
        gint64 global = cla_call_number(kernel, CLA_KERNEL_GLOBAL + longest);

        other[longest] = MIN(global & -global, MODEST_GROUP);
    }
    if (other[0] * other[1] * other[2] > 1)
        add_local_size(source, other, local, dimensions);
}

/* A benchmark's kernels are built for their local size. */
static void vary_to_lone_items(const Source *source)
{
    const ClaCall *kernel = cla_calls_find_last(source->failure->calls, CLA_CALL_KERNEL);
    g_autoptr(ClaJob) job = cla_record_copy(source->job);
    gint64 local[3] = {0};
    guint dimensions = kernel ? read_local_size(kernel, local) : 0;

    if (dimensions == 0 || local[0] * local[1] * local[2] == 1 ||
        !cla_parameters_set_lone_items(job))
        return;

    g_autofree char *before = describe_local_size(local, dimensions);
    ClaVariation *variation = add(source, LOCAL_SIZE, "1", before);
    cla_record_set(&variation->job, job);
    variation->trust = CLA_TRUST_PASSING;
}

/* To the nearest values below and above the job's. Groups of 1 have been tried. */
static void vary_parameter(const Source *source, const ClaParameter *parameter, const char *lead)
{
    gint64 own = cla_job_parameter(source->job, parameter->name);
    gint64 nearest[] = {0, G_MAXINT64};

    for (guint i = 0; i < parameter->values->len; i++) {
        gint64 value = g_array_index(parameter->values, gint64, i);

        nearest[0] = value < own ? MAX(nearest[0], value) : nearest[0];
        nearest[1] = value > own ? MIN(nearest[1], value) : nearest[1];
    }
    for (guint i = 0; i < G_N_ELEMENTS(nearest); i++)
        if (nearest[i] > (g_str_has_suffix(parameter->name, "GROUP") ? 1 : 0) &&
            nearest[i] < G_MAXINT64)
            cla_job_set_parameter(add_number(source, lead, nearest[i], own)->job, parameter->name,
                                  nearest[i]);
}

static void vary_parameters(const Source *source, gboolean groups)
{
    for (guint i = 0; i < source->benchmark->parameters->len; i++) {
        const ClaParameter *parameter = source->benchmark->parameters->pdata[i];
        g_autofree char *lead = g_strdup_printf("with %s=", parameter->name);

        if (g_str_equal(parameter->variant, source->job->variant) &&
            g_str_has_suffix(parameter->name, "GROUP") == groups)
            vary_parameter(source, parameter,
                           g_str_equal(parameter->name, "GROUP") ? LOCAL_SIZE : lead);
    }
}

/* Downwards, where that is possible, since a define is often the length of an array. */
static void vary_define(const Source *source, const char *name, gint64 own)
{
    const gint64 values[] = {own > 1 ? own - 1 : own + 1, own / 2, 1};
    g_autofree char *lead = g_strdup_printf("with -D%s=", name);

    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        if (i > 0 && (own <= 1 || values[i] == values[i - 1]))
            continue;

        ClaVariation *variation = add_number(source, lead, values[i], own);
        cla_job_set_parameter(variation->job, name, values[i]);
        variation->trust = CLA_TRUST_CRASHING;
    }
}

static void vary_users_defines(const Source *source)
{
    const ClaCall *build = cla_calls_find_last(source->failure->calls, CLA_CALL_BUILD);
    g_auto(GStrv) parts = g_regex_split_simple("(?:^| )-D ?(\\w+)=(0|[1-9][0-9]{0,8})(?= |$)",
                                               build ? build->text : "", 0, 0);

    for (guint i = 1; i + 1 < g_strv_length(parts); i += 3)
        vary_define(source, parts[i], g_ascii_strtoll(parts[i + 1], NULL, 10));
}

static void vary_precision(const Source *source)
{
    ClaPrecision own = source->job->precision;
    ClaPrecision other = own == CLA_PRECISION_FP32 ? CLA_PRECISION_FP64 : CLA_PRECISION_FP32;

    if ((source->benchmark->precisions & CLA_PRECISION_BIT(other)) &&
        cla_context_has_precision(source->context, other, FALSE))
        add(source, "in ", cla_precision_names[other], cla_precision_names[own])->job->precision =
            other;
}

/* To a round size below, and to the smallest. The sizes of a grid are near the ones that it has. */
static void vary_size(const Source *source)
{
    gint64 own = source->job->size;
    const gint64 sizes[] = {own > 2 ? (gint64) 1 << (g_bit_storage(own - 1) - 1) : MODEST_SIZE, 1};

    for (guint i = 0;
         own > 0 && !source->job->matrix && !*source->job->shape && i < G_N_ELEMENTS(sizes); i++)
        if (sizes[i] != own)
            add_number(source, "at size ", sizes[i], source->failure->size)->job->size = sizes[i];
}

static void vary_compiler(const Source *source)
{
    if (!strstr(source->job->options, "-cl-opt-disable")) {
        ClaJob *job = add(source, "with the optimiser ", "off", NULL)->job;

        cla_text_take(&job->options, g_strconcat(job->options, " -cl-opt-disable", NULL));
    }
    /* A hunt has seen its kernel fail without them. */
    if (!source->config->plan->no_cache && g_bytes_get_size(source->job->source) == 0)
        add(source, "with no ", "cached binaries", NULL)->no_cache = TRUE;
}

static void vary_sdk(const Source *source)
{
    const GPtrArray *contexts = source->config->system->contexts;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];

        if (other != source->context && g_str_equal(other->hardware, source->context->hardware) &&
            cla_plan_has_context(source->config->plan, other) &&
            cla_context_has_precision(other, source->job->precision, source->job->on_matrix_units))
            add(source, "under ", other->label, NULL)->context = other;
    }
}

GPtrArray *cla_variations_new(const ClaJobLoopConfig *config, const ClaAttempt *failure)
{
    Source source = {config,
                     failure,
                     failure->job,
                     cla_system_context(config->system, failure->context),
                     cla_system_benchmark(config->system, failure->job->benchmark),
                     g_ptr_array_new_with_free_func(free_variation)};

    /* Before its context is open, nothing of a job has reached the SDK. */
    if (failure->stage > CLA_STAGE_CONTEXT) {
        vary_local_size(&source);
        vary_to_lone_items(&source);
        vary_parameters(&source, TRUE);
        vary_precision(&source);
        if (failure->stage > CLA_STAGE_BUILD)
            vary_size(&source);
        vary_compiler(&source);
    }
    vary_sdk(&source);
    if (failure->job->kernel_file && failure->status == CLA_STATUS_CRASHED)
        vary_users_defines(&source);
    /* Last, because each is a new build, and there may be no time for all. */
    if (failure->stage > CLA_STAGE_CONTEXT)
        vary_parameters(&source, FALSE);
    return source.list;
}
