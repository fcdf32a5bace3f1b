#include "engine/doctor/program-findings.h"

#include "base/text.h"
#include "engine/discovery/pci.h"
#include "engine/doctor/cure.h"
#include "engine/doctor/device-files.h"
#include "engine/verdicts/verdict.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

static gboolean check_files(const ClaCheckup *checkup, const ClaContext *context, const char *user,
                            ClaProgramVerdict *verdict)
{
    const ClaSdk *sdk = cla_system_sdk(checkup->viewpoint.system, context->sdk);
    g_autofree char *address = cla_pci_find_address(context);
    g_auto(GStrv) files = cla_device_files_list(sdk, address);

    for (char **file = files; cla_context_is_card(context) && *file; file++) {
        if (!g_file_test(*file, G_FILE_TEST_EXISTS) || cla_device_files_admit(*file, user))
            continue;
        cla_program_verdict_set(
            verdict, CLA_PROGRAM_REFUSES,
            g_strdup_printf(_("Its service runs as the user %s, who may not open %s."), user,
                            *file),
            cla_device_files_cure(*file, user));
        return FALSE;
    }
    return TRUE;
}

/* A service starts with none of the user's variables, but its unit may have its own. */
static void check_variables(const ClaCheckup *checkup, const ClaContext *context,
                            const ClaDemands *demands, ClaProgramVerdict *verdict)
{
    char *unset[] = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH",
                     "RUSTICL_ENABLE",  "LD_LIBRARY_PATH",   NULL};
    g_autoptr(ClaSight) bare =
        cla_sight_take(&checkup->viewpoint, (ClaExperiment){.settings = unset});

    if (*context->id && !cla_sight_has(bare, context->id))
        cla_program_verdict_set(
            verdict, CLA_PROGRAM_UNKNOWN,
            g_strdup(_("You see this device only through variables of your own. Its "
                       "service needs them too, as Environment= in its unit.")),
            cla_cure_as_root("systemctl edit", cla_demands_get(demands, "service"), NULL));
}

/* What stands in the way of a device that the program's own rules let through. */
static void check_machine(const ClaCheckup *checkup, const ClaContext *context,
                          const ClaDemands *demands, ClaProgramVerdict *verdict)
{
    const char *user = cla_demands_get(demands, "user");
    g_autofree struct passwd *account = *user ? g_unix_get_passwd_entry(user, NULL) : NULL;

    if (cla_text_listed(checkup->failing, context->id))
        cla_program_verdict_set(verdict, CLA_PROGRAM_REFUSES,
                                g_strdup(_("It would take this device, on which no kernel runs.")),
                                NULL);
    else if (account && check_files(checkup, context, user, verdict))
        check_variables(checkup, context, demands, verdict);
}

static ClaProgramVerdict *judge(const ClaCheckup *checkup, const ClaDemands *demands,
                                const ClaInstallation *installation, const ClaContext **context)
{
    gboolean by_link = g_str_equal(cla_demands_get(demands, "loader"), CLA_LOADER_LINK);
    const GPtrArray *all = (by_link ? checkup->link_sight : checkup->sight)->contexts;
    g_autoptr(GPtrArray) seen = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++)
        if (*cla_demands_get(demands, "plain-c") ||
            !cla_text_listed(checkup->not_in_cxx, ((const ClaContext *) all->pdata[i])->id))
            g_ptr_array_add(seen, all->pdata[i]);

    ClaProgramVerdict *verdict =
        cla_program_verdict_reach(demands, installation, seen->len > 0 ? seen : all, context);
    if (!*context || installation->presence != CLA_PRESENCE_NATIVE)
        return verdict;
    if (seen->len == 0)
        cla_program_verdict_set(
            verdict, CLA_PROGRAM_REFUSES,
            g_strdup(_("It loads the system’s C++ library, beside which this SDK has no device.")),
            cla_cure_start_with(checkup->viewpoint.system, (*context)->id));
    else if (verdict->verdict != CLA_PROGRAM_REFUSES)
        check_machine(checkup, *context, demands, verdict);
    return verdict;
}

static char *state(const ClaProgramVerdict *verdict, const char *program, const ClaContext *context)
{
    g_autofree char *device = context ? cla_checkup_name(context) : g_strdup("OpenCL");

    if (verdict->verdict == CLA_PROGRAM_USES)
        return g_strdup_printf(_("%s will use %s."), program, device);
    if (verdict->verdict == CLA_PROGRAM_REFUSES)
        return g_strdup_printf(_("%s will not use %s."), program, device);
    return g_strdup_printf(_("Whether %s will use %s is not known."), program, device);
}

/* It is no surprise that a program passes over the CPU. */
static void report(ClaCheckup *checkup, const ClaDemands *demands, const ClaProgramVerdict *verdict,
                   const ClaContext *context)
{
    g_autofree char *program = g_strjoin(" ", cla_demands_get(demands, "title"),
                                         *verdict->version ? verdict->version : NULL, NULL);
    g_autofree char *statement = state(verdict, program, context);
    ClaSeverity severity =
        verdict->verdict == CLA_PROGRAM_USES ? CLA_SEVERITY_GOOD : CLA_SEVERITY_NOTE;

    if (verdict->verdict == CLA_PROGRAM_REFUSES && context && cla_context_is_card(context))
        severity = CLA_SEVERITY_WARNING;
    cla_checkup_report(checkup, severity, verdict->context, g_strdup(verdict->cure), "%s %s",
                       statement, verdict->reason);
}

GPtrArray *cla_program_findings_add(ClaCheckup *checkup, char *const *names)
{
    g_auto(GStrv) all = cla_demands_list();
    GPtrArray *verdicts = g_ptr_array_new_with_free_func(cla_record_unref);

    for (char *const *name = *names ? names : all; *name; name++) {
        g_autoptr(ClaDemands) demands = cla_demands_load(*name, NULL);
        g_autoptr(ClaInstallation) installation =
            cla_installation_find(demands, checkup->viewpoint.cancellable);
        const ClaContext *context = NULL;

        if (!*names && installation->presence == CLA_PRESENCE_NONE)
            continue;

        ClaProgramVerdict *verdict = judge(checkup, demands, installation, &context);
        cla_record_clean(verdict);
        report(checkup, demands, verdict, context);
        g_ptr_array_add(verdicts, verdict);
    }
    return verdicts;
}
