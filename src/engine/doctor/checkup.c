#include "engine/doctor/checkup.h"

#include "base/text.h"

#include <glib/gi18n.h>

/* A process keeps the variables that it started with, so such a cure would seem to fail. */
static const char *tell_when(const char *cure)
{
    if (g_str_has_prefix(cure, "export "))
        return _("The command works at once in its terminal. For all else, Clarena’s window too, "
                 "add it to ~/.profile and log in again.");
    if (g_str_has_prefix(cure, "unset "))
        return _("The command works at once in its terminal. For all else, Clarena’s window too, "
                 "remove the line that sets the variable and log in again.");
    return NULL;
}

ClaFinding *cla_checkup_report(ClaCheckup *checkup, ClaSeverity severity, const char *id,
                               char *cure, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *cause = g_strjoin(" ", text, checkup->caveat, NULL);
    g_autofree char *whole = g_strjoin(" ", cause, cure ? tell_when(cure) : NULL, NULL);
    g_autofree char *line = cla_text_line(whole);
    ClaFinding *finding = cla_document_add_finding(checkup->document, severity, "%s", line);
    finding->context = g_intern_string(id);
    finding->cure = cure && *cure ? cla_text_flat(cure) : NULL;
    g_free(cure);
    return finding;
}

static gboolean has_discrete_card(const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        if (cla_context_is_card(context) && !context->unified_memory)
            return TRUE;
    }
    return FALSE;
}

ClaSeverity cla_checkup_weigh(const ClaCheckup *checkup, const GPtrArray *contexts,
                              ClaSeverity least)
{
    const ClaSight *sight = checkup->sight;

    /* Many a machine has a small GPU beside the one that matters. */
    if (contexts && cla_sight_lacks_card(sight, contexts))
        return cla_checkup_has_card(sight->contexts) && !has_discrete_card(contexts)
                   ? CLA_SEVERITY_WARNING
                   : CLA_SEVERITY_PROBLEM;
    /* One cure is enough to give programs a device, and that for a card comes first. */
    return sight->contexts->len == 0 &&
                   !cla_checkup_has_card(checkup->viewpoint.system->contexts) &&
                   cla_checkup_get_worst(checkup) < CLA_SEVERITY_PROBLEM
               ? CLA_SEVERITY_PROBLEM
               : least;
}

gboolean cla_checkup_has_card(const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++)
        if (cla_context_is_card(contexts->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean cla_checkup_raise(ClaCheckup *checkup, const char *id, ClaSeverity severity)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(checkup->document);

    for (guint i = 0; i < findings->len; i++) {
        ClaFinding *finding = findings->pdata[i];

        if (!g_str_equal(finding->context, id))
            continue;
        finding->severity = MAX(finding->severity, severity);
        finding->effect =
            finding->severity == CLA_SEVERITY_PROBLEM ? CLA_EFFECT_FAILED : CLA_EFFECT_NONE;
        return TRUE;
    }
    return FALSE;
}

GPtrArray *cla_checkup_list_contexts(const ClaCheckup *checkup, const ClaSdk *sdk)
{
    const GPtrArray *all = checkup->viewpoint.system->contexts;
    GPtrArray *own = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++)
        if (g_str_equal(((const ClaContext *) all->pdata[i])->sdk, sdk->id))
            g_ptr_array_add(own, all->pdata[i]);
    return own;
}

char *cla_checkup_name(const ClaContext *context)
{
    /* Translators: a device, and an SDK */
    return g_strdup_printf(_("%s under %s"), context->hardware_name, context->label);
}

ClaSeverity cla_checkup_get_worst(const ClaCheckup *checkup)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(checkup->document);
    ClaSeverity worst = CLA_SEVERITY_GOOD;

    for (guint i = 0; i < findings->len; i++)
        worst = MAX(worst, ((const ClaFinding *) findings->pdata[i])->severity);
    return worst;
}
