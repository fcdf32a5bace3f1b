#include "model/program.h"

#include "base/text.h"

#include <glib/gi18n.h>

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
