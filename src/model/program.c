#include "model/program.h"

#include "base/text.h"

#include <glib/gi18n.h>

static const char *const on_names[] = {"first-turn", "whole",  "building",
                                       "transfers",  "kernel", NULL};

static const ClaField cla_spent_fields[] = {
    CLA_FIELD(ClaSpent, on, ENUM, on_names),
    CLA_FIELD(ClaSpent, name, LINE, NULL),
    CLA_FIELD(ClaSpent, count, INTEGER, NULL),
    CLA_FIELD(ClaSpent, seconds, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaSpent, cla_spent);

ClaSpent *cla_spent_new_on(ClaSpentOn on, double seconds)
{
    ClaSpent *spent = cla_spent_new();

    spent->on = on;
    spent->seconds = seconds;
    return spent;
}

static gpointer describe_program(G_GNUC_UNUSED gpointer unused)
{
    ClaBenchmarkInfo *info = cla_benchmark_info_new();

    cla_text_set(&info->name, CLA_BENCHMARK_PROGRAM);
    cla_text_set(&info->family, CLA_BENCHMARK_PROGRAM);
    cla_text_set(&info->title, N_("Program"));
    cla_text_set(&info->summary, N_("The time that a whole program takes under each SDK."));
    cla_text_set(&info->unit, "s");
    info->per_second = 1;
    return info;
}

const ClaBenchmarkInfo *cla_program_get_info(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, describe_program, NULL);
}
