#include "export/bug-report/evidence.h"

#include "base/text.h"

#include <glib/gi18n.h>

static void clear_exhibit(gpointer data)
{
    g_free(((ClaExhibit *) data)->text);
}

static void add(GArray *exhibits, const char *title, const char *file, const char *text)
{
    ClaExhibit exhibit = {title, file, g_strchomp(cla_text_clean(text))};

    if (*exhibit.text)
        g_array_append_val(exhibits, exhibit);
    else
        clear_exhibit(&exhibit);
}

static char *join_calls(const GPtrArray *calls, ClaCallKind kind, gboolean data)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < calls->len; i++) {
        const ClaCall *call = calls->pdata[i];

        if (call->kind != kind)
            continue;

        char *part = data ? cla_text_from_bytes(call->data) : g_strdup(call->text);
        if (*part && !g_hash_table_contains(seen, part))
            g_string_append_printf(text, "%s\n", part);
        g_hash_table_add(seen, part);
    }
    return g_string_free(text, FALSE);
}

GArray *cla_evidence_list(const ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;
    GArray *exhibits = g_array_new(FALSE, FALSE, sizeof(ClaExhibit));
    g_autofree char *build_log = join_calls(attempt->calls, CLA_CALL_BUILD_LOG, TRUE);
    g_autofree char *options = join_calls(attempt->calls, CLA_CALL_BUILD, FALSE);
    g_autofree char *source = join_calls(attempt->calls, CLA_CALL_BUILD, TRUE);
    g_autofree char *environment =
        row->sdk ? g_strjoinv("\n", row->sdk->environment) : g_strdup("");

    g_array_set_clear_func(exhibits, clear_exhibit);
    /* What a compiler says of a program that it refuses is at the head of the attempt's log. */
    if (attempt->status == CLA_STATUS_BUILD_FAILED && !*build_log) {
        add(exhibits, N_("Build log"), "build.log", attempt->log);
    } else {
        add(exhibits, N_("Driver’s output"), "driver.log", attempt->log);
        add(exhibits, N_("Build log"), "build.log", build_log);
    }
    add(exhibits, N_("Backtrace"), "backtrace.log", attempt->backtrace);
    add(exhibits, N_("Trials of the diagnosis"), "trials.log",
        row->diagnosis ? row->diagnosis->log : "");
    add(exhibits, N_("Build options"), "options.log", options);
    if (cla_status_is_misbehaviour(row->status))
        add(exhibits, N_("Environment"), "environment.log", environment);
    add(exhibits, N_("Source"), NULL, source);
    return exhibits;
}

const GPtrArray *cla_evidence_calls(const ClaRow *row)
{
    return row->diagnosis && row->diagnosis->calls->len > 0 ? row->diagnosis->calls
                                                            : row->attempt->calls;
}
