/* Prints every program that Clarena would build on a GPU, with that GPU's profiles.
 *
 * Usage: list-builds LIBRARY PATTERN NAME UNITS EXTENSION…
 *
 * The benchmarks that match PATTERN prepare their jobs on the SDK in LIBRARY, whose device is
 * passed off as that GPU, but nothing is built or launched. Each line is a JSON object. */
#include "base/json.h"
#include "base/text.h"
#include "benchmarks/builtin/builtin.h"
#include "benchmarks/registry.h"
#include "engine/discovery/architecture.h"
#include "engine/discovery/context-ids.h"
#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"
#include "model/protocol.h"
#include "worker/harness.h"
#include "worker/matrix-units.h"
#include "worker/sdk.h"

#include <fcntl.h>
#include <unistd.h>

/* One that no vector divides, one that all do, one that is packed, and one with long rows in a
 * sparse matrix. */
#define PACKED_SIZE 261
static const gint64 dense_sizes[] = {67, 256, PACKED_SIZE, 0};
static const gint64 other_sizes[] = {150001, 0};

static const ClaBenchmark *current;

#define WRAP(Result, name, ...)                                                                    \
    Result __wrap_##name(__VA_ARGS__);                                                             \
    Result __wrap_##name(__VA_ARGS__)
#define IGNORED G_GNUC_UNUSED const void *

WRAP(ClaProgram, cla_program_build, ClaTask *task, const ClaBuild *build)
{
    g_autoptr(JsonObject) object = json_object_new();

    json_object_set_string_member(object, "benchmark", current->name);
    json_object_set_boolean_member(object, "headline",
                                   current->unit && current->rank == CLA_RANK_HEADLINE);
    json_object_set_string_member(object, "precision", cla_precision_names[task->job->precision]);
    json_object_set_string_member(object, "profile", current->unit ? task->job->profile : "");
    json_object_set_string_member(object, "options", build->options);
    json_object_set_string_member(object, "source", build->source);

    g_autofree char *line = cla_json_print(object, FALSE);
    if (cla_task_ok(task))
        g_print("%s", line);
    return (ClaProgram){.group = build->group};
}

WRAP(ClaProgram, cla_program_link, ClaTask *task, const ClaBuild *first, const ClaBuild *second)
{
    g_autofree char *both = g_strconcat(first->source, second->source, NULL);

    return __wrap_cla_program_build(task, &(ClaBuild){both, first->options, .group = 1});
}

WRAP(ClaProgram, cla_program_build_spirv, IGNORED task, IGNORED words, G_GNUC_UNUSED gsize count)
{
    return (ClaProgram){.group = 1};
}

WRAP(ClaProgram, cla_program_reload, IGNORED task, ClaProgram program)
{
    return program;
}

WRAP(gsize, cla_steps_find_group_limit, void)
{
    return 1;
}

WRAP(double, cla_timing_batch, void)
{
    return 1;
}

WRAP(void, cla_timing_first, void)
{
}

WRAP(void, cla_steps_add, void)
{
}

WRAP(void, cla_steps_add_range, void)
{
}

static void prepare(ClaSession *session, const char *case_name, ClaPrecision precision, gint64 size)
{
    g_autoptr(ClaJob) job = cla_job_new();
    g_autoptr(ClaAttempt) outcome = cla_attempt_new();
    g_autofree char *profile = cla_profile_match(session->device->info, precision);

    cla_text_set(&job->benchmark, current->name);
    cla_text_set(&job->case_name, case_name);
    job->precision = precision;
    job->size = size;
    job->on_matrix_units = current->needs_matrix_units;
    /* With a budget, the peaks try all their shapes. */
    job->budget = 1;
    if (current->unit)
        cla_profile_apply(profile, job);
    if (size == PACKED_SIZE)
        cla_job_set_parameter(job, "ALWAYS_PACK", 1);
    for (const ClaParameterValues *own = current->parameters; !current->unit && own && own->name;
         own++)
        cla_job_set_parameter(job, own->name, own->values[0]);

    ClaTask *task = cla_task_new(session, job);
    cla_harness_prepare(task, current);
    if (task->attempt->unfit || task->attempt->ours ||
        cla_status_is_misbehaviour(task->attempt->status))
        g_error("%s: %s", current->name, task->attempt->detail);
    cla_harness_end(task, outcome);
}

static void prepare_case(ClaSession *session, const char *case_name)
{
    guint precisions =
        current->precisions ? current->precisions : CLA_PRECISION_BIT(CLA_PRECISION_NONE);
    gboolean dense = current->size_axis && current->size_axis->growth > 1;

    for (ClaPrecision precision = 0; cla_precision_names[precision]; precision++)
        if ((precisions & CLA_PRECISION_BIT(precision)) &&
            cla_context_has_precision(session->device->info, precision,
                                      current->needs_matrix_units))
            for (const gint64 *size = dense ? dense_sizes : other_sizes; *size; size++)
                prepare(session, case_name, precision, *size);
}

static void disguise(ClaDevice *device, const char *name, const char *units, char **extensions)
{
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaContext *context = device->info;

    cla_text_set(&context->device, name);
    context->device_type = CLA_DEVICE_GPU;
    context->compute_units = g_ascii_strtoll(units, NULL, 10);
    g_strfreev(context->extensions);
    g_strfreev(device->extensions);
    context->extensions = g_strdupv(extensions);
    device->extensions = g_strdupv(extensions);
    device->version = device->language_version = 20;
    device->least_sub_group = strstr(name, "GPU Max") ? 16 : 8;
    cla_matrix_units_detect(device);
    g_ptr_array_add(system->contexts, cla_record_ref(context));
    cla_context_ids_assign(system);
    cla_architecture_identify(system);
}

int main(int argc, char **argv)
{
    g_autoptr(ClaAttempt) outcome = cla_attempt_new();

    /* The wrapper announces its stages there. */
    dup2(open("/dev/null", O_WRONLY), CLA_PROTOCOL_FD);
    g_assert_cmpint(argc, >=, 5);

    g_autoptr(GPtrArray) devices = cla_sdk_enumerate(argv[1], outcome);
    g_assert_cmpstr(outcome->detail, ==, "");

    ClaSession *session =
        cla_session_open(argv[1], ((ClaDevice *) devices->pdata[0])->info, outcome);
    g_assert_cmpstr(outcome->detail, ==, "");
    disguise(session->device, argv[3], argv[4], argv + 5);
    for (const ClaBenchmark *const *benchmark = cla_registry; (current = *benchmark); benchmark++) {
        /* The built-in functions are launched while they are prepared. */
        if (g_str_equal(current->name, CLA_BENCHMARK_KERNEL) ||
            current->method == &cla_builtin_brief_method ||
            g_str_has_prefix(current->name, CLA_FAMILY_BUILTIN))
            continue;
        for (const char *const *name = current->cases ? current->cases : (const char *[]){"", NULL};
             *name; name++)
            if (g_regex_match_simple(argv[2], current->name, 0, 0))
                prepare_case(session, *name);
    }
    return 0;
}
