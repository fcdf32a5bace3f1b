#include "engine/doctor/doctor.h"
#include "base/text.h"
#include "cli/print/screen.h"
#include "cli/run/blocking-backend.h"
#include "engine/verdicts/demands.h"
#include "export/json.h"

#include <glib/gi18n.h>

/* The programs' own names, each once. */
static GStrv look_up_programs(char *const *typed, GError **error)
{
    g_auto(GStrv) names = g_new0(char *, 1);

    for (; typed && *typed; typed++) {
        g_autoptr(ClaDemands) demands = cla_demands_load(*typed, error);

        if (!demands)
            return NULL;
        cla_text_append_once(&names, demands->name);
    }
    return g_steal_pointer(&names);
}

static ClaDoctorReport *examine(char *const *icd_paths, const ClaPlan *plan, char *const *programs,
                                GError **error)
{
    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(FALSE);
    gboolean discoverable = cla_doctor_finds_loader();
    g_autoptr(ClaSystem) system =
        discoverable ? cla_blocking_backend_discover(blocking, icd_paths, plan, error) : NULL;

    if (discoverable && !system)
        return NULL;
    return cla_blocking_backend_examine(blocking, system, programs, plan->timeout, error);
}

static ClaExit run_command(char ***arguments)
{
    gboolean json = FALSE;
    g_auto(GStrv) typed = NULL;
    g_auto(GStrv) icd_paths = NULL;
    g_autofree char *timeout_text = NULL;
    const GOptionEntry entries[] = {
        {"program", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &typed,
         N_("Judge this program, and not all that are installed"), "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print the findings and verdicts as JSON"),
         NULL},
        CLA_OPTION_ICD(&icd_paths),
        CLA_OPTION_TIMEOUT(&timeout_text),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = cla_plan_new();

    if (!cla_command_parse(arguments, entries,
                           N_("Says whether programs can use each device; and if not, why, and "
                              "what cures it. It changes nothing."),
                           NULL, 0, 0, &error) ||
        !cla_command_parse_seconds("--timeout", timeout_text, &plan->timeout, &error))
        return cla_command_fail(error);

    g_auto(GStrv) programs = look_up_programs(typed, &error);
    g_autoptr(ClaDoctorReport) report =
        programs ? examine(icd_paths, plan, programs, &error) : NULL;
    if (!report)
        return cla_command_fail(error);

    g_autofree char *text = json ? cla_json_format_doctor(report->document, report->verdicts)
                                 : cla_screen_format(report->document, CLA_VOLUME_WHOLE, NULL);
    if (!cla_command_write("-", text, &error))
        return cla_command_fail(error);
    return cla_document_has_problem(report->document) ? CLA_EXIT_MISBEHAVED : CLA_EXIT_OK;
}

const ClaCommand cla_command_doctor = {"doctor", run_command,
                                       N_("Find out why a program does not use a device")};
