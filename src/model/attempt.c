#include "model/attempt.h"

#include "base/text.h"
#include "model/spent.h"

#include <string.h>

static const char *const purpose_names[] = {"measure",  "confirm", "fresh-cache",
                                            "diagnose", "compare", NULL};
const char *const cla_fault_rank_names[] = {"everyday", "edge-case", "accuracy", NULL};
static const char *const freedom_names[] = {"fusing",   "native",     "constants", "denormals",
                                            "macros",   "local-size", "borders",   "products",
                                            "accuracy", "order",      "traps",     NULL};

static const ClaField cla_job_fields[] = {
    CLA_FIELD(ClaJob, benchmark, LINE, NULL),
    {"case", CLA_FIELD_LINE, offsetof(ClaJob, case_name), NULL},
    CLA_FIELD(ClaJob, label, LINE, NULL),
    CLA_FIELD(ClaJob, precision, ENUM, cla_precision_names),
    CLA_FIELD(ClaJob, size, INTEGER, NULL),
    CLA_FIELD(ClaJob, shape, LINE, NULL),
    CLA_FIELD(ClaJob, on_matrix_units, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, matrix, INTEGER, NULL),
    CLA_FIELD(ClaJob, profile, LINE, NULL),
    CLA_FIELD(ClaJob, variant, LINE, NULL),
    CLA_FIELD(ClaJob, parameters, LINES, NULL),
    CLA_FIELD(ClaJob, budget, NUMBER, NULL),
    CLA_FIELD(ClaJob, cache_bytes, INTEGER, NULL),
    CLA_FIELD(ClaJob, options, LINE, NULL),
    CLA_FIELD(ClaJob, binaries, LINE, NULL),
    CLA_FIELD(ClaJob, local_size, INTEGERS, NULL),
    CLA_FIELD(ClaJob, source, BYTES, NULL),
    CLA_FIELD(ClaJob, is_experiment, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, kernel_file, INTEGER, NULL),
    CLA_FIELD(ClaJob, test, INTEGER, NULL),
    CLA_FIELD(ClaJob, follows, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, shares, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, patience, NUMBER, NULL),
    CLA_FIELD(ClaJob, warm_up, NUMBER, NULL),
    CLA_FIELD(ClaJob, with_native, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, duration, NUMBER, NULL),
    CLA_FIELD(ClaJob, keeps_inputs, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, companions, LINES, NULL),
    CLA_FIELD(ClaJob, all_widths, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, builds_only, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, unit, LINE, NULL),
    CLA_FIELD(ClaJob, sweep, LINE, NULL),
    CLA_FIELD(ClaJob, launch_count, INTEGER, NULL),
    CLA_FIELD(ClaJob, output_folder, LINE, NULL),
    CLA_FIELD(ClaJob, saves_outputs, BOOLEAN, NULL),
    CLA_FIELD(ClaJob, reference, RECORDS, &cla_output_type),
    CLA_FIELD(ClaJob, tolerance, NUMBER, NULL),
    CLA_FIELD(ClaJob, controls, BITS, freedom_names),
    CLA_FIELD(ClaJob, nudge, INTEGER, NULL),
    CLA_FIELD(ClaJob, hidden_macros, LINES, NULL),
};
CLA_DEFINE_RECORD(ClaJob, cla_job);

static const ClaField cla_attempt_fields[] = {
    CLA_FIELD(ClaAttempt, context, LINE, NULL),
    CLA_FIELD(ClaAttempt, job, RECORD, &cla_job_type),
    {"round", CLA_FIELD_INTEGER, offsetof(ClaAttempt, pass), NULL},
    CLA_FIELD(ClaAttempt, purpose, ENUM, purpose_names),
    CLA_FIELD(ClaAttempt, time, LINE, NULL),
    CLA_FIELD(ClaAttempt, status, ENUM, cla_status_names),
    CLA_FIELD(ClaAttempt, stage, ENUM, cla_stage_names),
    CLA_FIELD(ClaAttempt, ours, BOOLEAN, NULL),
    CLA_FIELD(ClaAttempt, unfit, BOOLEAN, NULL),
    CLA_FIELD(ClaAttempt, fault_rank, ENUM, cla_fault_rank_names),
    CLA_FIELD(ClaAttempt, contained, BOOLEAN, NULL),
    CLA_FIELD(ClaAttempt, detail, LINE, NULL),
    CLA_FIELD(ClaAttempt, log, TEXT, NULL),
    CLA_FIELD(ClaAttempt, variant, LINE, NULL),
    CLA_FIELD(ClaAttempt, size, INTEGER, NULL),
    CLA_FIELD(ClaAttempt, work, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, bytes, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, intensity, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, conversion_seconds, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, longest_row, INTEGER, NULL),
    CLA_FIELD(ClaAttempt, narrow_share, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, panels, INTEGER, NULL),
    CLA_FIELD(ClaAttempt, spent, RECORDS, &cla_spent_type),
    CLA_FIELD(ClaAttempt, launches, INTEGER, NULL),
    CLA_FIELD(ClaAttempt, samples, NUMBERS, NULL),
    CLA_FIELD(ClaAttempt, disturbance, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, waited, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, host_speeds, NUMBERS, NULL),
    CLA_FIELD(ClaAttempt, max_error, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, native, NUMBER, NULL),
    CLA_FIELD(ClaAttempt, readings, RECORD, &cla_readings_type),
    CLA_FIELD(ClaAttempt, counters, RECORD, &cla_counters_type),
    CLA_FIELD(ClaAttempt, flags, BITS, cla_flag_names),
    CLA_FIELD(ClaAttempt, backtrace, TEXT, NULL),
    CLA_FIELD(ClaAttempt, calls, RECORDS, &cla_call_type),
    CLA_FIELD(ClaAttempt, outputs, RECORDS, &cla_output_type),
    CLA_FIELD(ClaAttempt, skeleton, TEXT, NULL),
};
CLA_DEFINE_RECORD(ClaAttempt, cla_attempt);

const char *cla_job_label_case(const ClaJob *job)
{
    return *job->label ? job->label : job->case_name;
}

char *cla_job_describe(const ClaJob *job)
{
    g_autofree char *size = job->size ? cla_text_size(job->size) : g_strdup("");
    g_autofree char *text =
        g_strjoin(" ", job->benchmark, cla_job_label_case(job), cla_precision_names[job->precision],
                  *job->shape ? job->shape : size, NULL);

    return cla_text_line(text);
}

char *cla_job_describe_case(const ClaJob *job)
{
    return g_strstrip(g_strjoin(" ", cla_job_label_case(job), job->shape, NULL));
}

const char *cla_job_profiled_as(const ClaJob *job)
{
    if (g_str_equal(job->benchmark, CLA_BENCHMARK_STRESS_COMPUTE) ||
        g_str_equal(job->benchmark, CLA_BENCHMARK_STRESS_PULSE))
        return job->on_matrix_units ? "dense.gemm-tensor" : "dense.gemm";
    return g_str_equal(job->benchmark, CLA_BENCHMARK_STRESS_MEMORY) ? "vector.copy"
                                                                    : job->benchmark;
}

const char *cla_attempt_variant(const ClaAttempt *attempt)
{
    return *attempt->variant ? attempt->variant : attempt->job->variant;
}

static char **find_parameter(const ClaJob *job, const char *name)
{
    for (char **parameter = job->parameters; *parameter; parameter++)
        if (g_str_has_prefix(*parameter, name) && (*parameter)[strlen(name)] == '=')
            return parameter;
    return NULL;
}

gint64 cla_job_parameter(const ClaJob *job, const char *name)
{
    char **parameter = find_parameter(job, name);
    gint64 value = 0;

    if (parameter)
        g_ascii_string_to_signed(*parameter + strlen(name) + 1, 10, G_MININT32, G_MAXINT32, &value,
                                 NULL);
    return value;
}

gboolean cla_job_wants_wgmma(const ClaJob *job)
{
    return job->on_matrix_units && cla_job_parameter(job, "WGMMA") > 0;
}

void cla_job_set_parameter(ClaJob *job, const char *name, gint64 value)
{
    char **parameter = find_parameter(job, name);
    g_autofree char *setting = g_strdup_printf("%s=%" G_GINT64_FORMAT, name, value);

    if (parameter)
        cla_text_set(parameter, setting);
    else
        cla_text_append(&job->parameters, setting);
}

void cla_attempt_fail(ClaAttempt *attempt, ClaStatus status, ClaStage stage, const char *format,
                      ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    attempt->status = status;
    attempt->stage = stage;
    cla_text_take(&attempt->detail, cla_text_line(detail));
}
