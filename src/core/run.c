#include "core/run.h"

#include "core/text.h"

static const ClaField cla_run_fields[] = {
    CLA_FIELD(ClaRun, format, INTEGER, NULL),
    CLA_FIELD(ClaRun, version, LINE, NULL),
    CLA_FIELD(ClaRun, id, LINE, NULL),
    CLA_FIELD(ClaRun, time, LINE, NULL),
    CLA_FIELD(ClaRun, system, RECORD, &cla_system_type),
    CLA_FIELD(ClaRun, plan, RECORD, &cla_plan_type),
    CLA_FIELD(ClaRun, attempts, RECORDS, &cla_attempt_type),
};
CLA_DEFINE_RECORD(ClaRun, cla_run);

static char *format_now(const char *format)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();

    return g_date_time_format(now, format);
}

char *cla_run_timestamp(void)
{
    return format_now("%Y-%m-%dT%H:%M:%SZ");
}

ClaRun *cla_run_begin(const ClaSystem *system, const ClaPlan *plan)
{
    ClaRun *run = cla_run_new();
    g_autofree char *moment = format_now("%Y%m%d-%H%M%S");

    run->format = CLA_RUN_FORMAT;
    cla_text_set(&run->version, CLA_VERSION);
    cla_text_take(&run->id, g_strdup_printf("%s-%08x", moment, g_random_int()));
    cla_text_take(&run->time, cla_run_timestamp());
    cla_record_set(&run->system, system);
    cla_record_set(&run->plan, plan);
    return run;
}
