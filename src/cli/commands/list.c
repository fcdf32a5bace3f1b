#include "base/text.h"
#include "cli/print/no-device.h"
#include "cli/print/terminal-table.h"
#include "cli/run/blocking-backend.h"
#include "cli/run/host-options.h"
#include "engine/profiles/profile-match.h"
#include "engine/storage/tuning-file.h"
#include "model/remote.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

static char *list_precisions(const ClaContext *context)
{
    guint precisions = 0;

    for (int precision = CLA_FIRST_PRECISION; cla_precision_names[precision]; precision++)
        if (cla_context_has_precision(context, precision, FALSE))
            precisions |= CLA_PRECISION_BIT(precision);
    return cla_name_join_bits(cla_precision_names, precisions | context->matrix_precisions, " ");
}

/* It has no headings. */
static ClaTable *new_table(guint columns)
{
    ClaTable *table = cla_table_new();

    while (table->columns < columns)
        cla_table_add_column(table, CLA_STYLE_PLAIN, "");
    return table;
}

static void add_contexts(GString *text, const ClaSystem *system)
{
    for (guint i = 0; i < system->contexts->len;) {
        const ClaContext *first = system->contexts->pdata[i];
        g_autoptr(ClaTable) table = new_table(4);

        g_string_append_printf(text, "%s (%s)\n", first->hardware_name, first->hardware);
        for (; i < system->contexts->len; i++) {
            const ClaContext *context = system->contexts->pdata[i];

            if (!g_str_equal(context->hardware, first->hardware))
                break;

            g_autofree char *precisions = list_precisions(context);
            cla_table_add(table, CLA_STYLE_STRONG, context->id);
            cla_table_add(table, CLA_STYLE_PLAIN, context->label);
            cla_table_add(table, CLA_STYLE_PLAIN, precisions);
            cla_table_add(table, CLA_STYLE_PLAIN, context->device);
        }
        cla_terminal_add_table(text, table, 2);
    }
}

static void add_remark(ClaTable *table, ClaStyle style, const char *subject, const char *remark)
{
    cla_table_add(table, style, subject);
    cla_table_add(table, CLA_STYLE_PLAIN, remark);
}

static void add_remarks(GString *text, const ClaSystem *system, gboolean usable)
{
    g_autoptr(ClaTable) table = new_table(2);

    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];
        gboolean misbehaved = cla_status_is_misbehaviour(sdk->status);
        g_autofree char *remark =
            g_strconcat(sdk->registered ? "" : _("Unregistered: no .icd file names it. "),
                        cla_stage_names[sdk->stage], misbehaved ? ": " : "",
                        cla_text_translate(sdk->detail), NULL);

        if ((sdk->status == CLA_STATUS_OK) == usable && (*sdk->detail || !sdk->registered))
            add_remark(table, misbehaved ? CLA_STYLE_ALARM : CLA_STYLE_PLAIN, sdk->id, remark);
    }
    for (guint i = 0; usable && i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];
        const char *advice = cla_context_advise_fp64(context, cla_system_sdk(system, context->sdk));

        if (advice)
            add_remark(table, CLA_STYLE_PLAIN, context->id, _(advice));
    }
    for (guint i = 0; !usable && i < system->unserved->len; i++) {
        const ClaGpu *gpu = system->unserved->pdata[i];
        g_autofree char *hint = cla_install_hints_for_gpu(system, gpu);

        add_remark(table, CLA_STYLE_PLAIN, gpu->maker, hint);
    }
    if (cla_table_count_lines(table) > 1)
        g_string_append(text, usable ? _("Notes\n") : _("Not usable\n"));
    cla_terminal_add_table(text, table, 2);
}

static void add_profiles(GString *text, const ClaContext *context, const GPtrArray *tunings)
{
    g_autofree char *hardware = cla_profile_match_describe_hardware(context);

    g_string_append_printf(text, "\n%s: %s\n", context->id, hardware);
    for (ClaPrecision precision = CLA_PRECISION_FP32;
         precision <= (context->fp64 ? CLA_PRECISION_FP64 : CLA_PRECISION_FP32); precision++) {
        g_autofree char *explanation = cla_profile_match_explain(context, precision);

        g_string_append_printf(text, _("  Profile for %s: %s\n"), cla_precision_names[precision],
                               explanation);
    }
    for (guint i = 0; i < tunings->len; i++) {
        g_autofree char *title = cla_tuning_title(tunings->pdata[i]);
        g_autofree char *description = cla_tuning_describe(tunings->pdata[i]);

        if (cla_tuning_is_for(tunings->pdata[i], context))
            g_string_append_printf(text, "  %s: %s\n", title, description);
    }
}

/* @tunings is NULL unless the listing is verbose. */
static void add_system(GString *text, const ClaSystem *system, const GPtrArray *tunings)
{
    add_contexts(text, system);
    add_remarks(text, system, FALSE);
    add_remarks(text, system, TRUE);
    for (guint i = 0; tunings && i < system->contexts->len; i++)
        add_profiles(text, system->contexts->pdata[i], tunings);
}

static void add_host(GString *text, const ClaSystem *all, const char *host,
                     const GPtrArray *tunings)
{
    g_autoptr(ClaSystem) own = cla_remote_own_system(all, host);

    if (all->remotes->len > 0)
        g_string_append_printf(text, "%s%s · %s\n\n", text->len ? "\n" : "",
                               cla_remote_host_name(all, host), own->host->os);
    if (all->remotes->len > 0 && own->contexts->len == 0)
        g_string_append_printf(text, "%s\n", _("It has no usable OpenCL device."));
    if (all->remotes->len > 0 || own->contexts->len > 0)
        add_system(text, own, tunings);
}

/* As in the CSV, an id is the one that its host knows. */
static char *format_json(const ClaSystem *all)
{
    g_autoptr(ClaSystem) plain = cla_record_copy(all);

    for (guint i = 0; i < plain->sdks->len; i++) {
        g_autoptr(ClaSdk) sdk = plain->sdks->pdata[i];

        plain->sdks->pdata[i] = cla_remote_own_sdk(sdk);
    }
    for (guint i = 0; i < plain->contexts->len; i++) {
        g_autoptr(ClaContext) context = plain->contexts->pdata[i];

        plain->contexts->pdata[i] = cla_remote_own_context(context);
    }
    return cla_command_json(plain);
}

static char *format_text(const ClaSystem *all, const ClaPlan *plan, gboolean verbose)
{
    GString *text = g_string_new(NULL);

    if (!plan->remote_only)
        add_host(text, all, "", verbose ? plan->tunings : NULL);
    for (guint i = 0; i < all->remotes->len; i++) {
        const ClaRemote *remote = all->remotes->pdata[i];

        if (!*remote->problem)
            add_host(text, all, remote->name, verbose ? plan->tunings : NULL);
    }
    return g_string_free(text, FALSE);
}

static ClaExit judge(const ClaSystem *system)
{
    ClaExit status = system->contexts->len > 0 ? CLA_EXIT_OK : CLA_EXIT_NO_DEVICE;

    if (cla_host_options_name_problems(system) > 0)
        return CLA_EXIT_ERROR;
    if (system->contexts->len == 0)
        cla_no_device_explain(system, FALSE);
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (sdk->status == CLA_STATUS_SKIPPED)
            return CLA_EXIT_ERROR;
        if (cla_status_is_misbehaviour(sdk->status))
            status = CLA_EXIT_MISBEHAVED;
    }
    return status;
}

static ClaExit run_command(char ***arguments)
{
    gboolean json = FALSE;
    gboolean verbose = FALSE;
    g_auto(GStrv) icd_paths = NULL;
    g_auto(ClaHostOptions) hosts = {0};
    g_autofree char *timeout_text = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON, with the benchmarks too"), NULL},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose,
         N_("Say which profile and tuning apply, and why"), NULL},
        CLA_HOST_OPTIONS(hosts),
        CLA_OPTION_ICD(&icd_paths),
        CLA_OPTION_TIMEOUT(&timeout_text),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = cla_plan_new();

    if (!cla_command_parse(arguments, entries, N_("Lists the OpenCL SDKs and their devices."), NULL,
                           0, 0, &error) ||
        !cla_command_parse_seconds("--timeout", timeout_text, &plan->timeout, &error) ||
        !cla_host_options_fill_plan(&hosts, plan, &error) ||
        (verbose && !cla_tuning_load(plan->tunings, &error)))
        return cla_command_fail(error);

    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(FALSE);
    g_autoptr(ClaSystem) system = cla_blocking_backend_discover(blocking, icd_paths, plan, &error);
    if (!system)
        return cla_command_fail(error);

    g_autofree char *text = json ? format_json(system) : format_text(system, plan, verbose);
    if (!cla_command_write("-", text, &error))
        return cla_command_fail(error);
    if (!json)
        cla_no_device_name_unseen(system);
    return judge(system);
}

const ClaCommand cla_command_list = {"list", run_command,
                                     N_("List the OpenCL SDKs and their devices")};
