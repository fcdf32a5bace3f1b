#include "app/notice.h"

#include "base/text.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

static void fill(AdwStatusPage *page, const char *icon, const char *title, const char *text)
{
    g_autofree char *clean = cla_text_clean(text);
    g_autofree char *markup = g_markup_escape_text(clean, -1);

    g_object_set(page, "icon-name", icon, "title", title, "description", markup, NULL);
}

static void show_no_device(AdwStatusPage *page, const ClaSystem *system)
{
    g_autoptr(GString) text =
        g_string_new(_("Install an SDK, then choose Look for SDKs Again from the menu.\n"));
    g_auto(GStrv) hints = cla_install_hints_list();

    for (guint i = 0; i < system->unserved->len; i++) {
        g_autofree char *hint = cla_install_hints_for_gpu(system, system->unserved->pdata[i]);

        g_string_append_printf(text, "\n%s", hint);
    }
    for (char **hint = hints; system->unserved->len == 0 && *hint; hint++)
        g_string_append_printf(text, "\n%s", *hint);
    fill(page, "system-software-install-symbolic", _("No OpenCL Device"), text->str);
}

void cla_notice_show(AdwStatusPage *page, const ClaRunState *state, ClaRunKind kind)
{
    if (state->discovery_error)
        fill(page, "dialog-error-symbolic", _("Could Not Look for SDKs"),
             state->discovery_error->message);
    else if (!state->system)
        fill(page, "system-search-symbolic", _("Looking for SDKs…"),
             _("Each is asked for its devices in a process of its own."));
    else if (state->system->contexts->len == 0)
        show_no_device(page, state->system);
    else if (state->phase == CLA_PHASE_RUNNING && state->kind == kind)
        fill(page, CLA_APP_ID, _(cla_run_kinds[kind].busy),
             _("The first results come once the kernels are compiled."));
    else if (cla_run_kinds[kind].timed)
        fill(page, CLA_APP_ID, _("Ready to Measure"),
             _("Press Run to put each SDK through the same verified kernels."));
    else
        fill(page, "view-grid-symbolic", _("Ready to Check"),
             _("Press Check to run every benchmark at awkward sizes, and probes for faults that "
               "drivers really have. Each failure is then diagnosed."));
}
