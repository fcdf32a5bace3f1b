#include "export/bug-report/evidence.h"

#include "base/text.h"
#include "export/bug-report/failing-line.h"

#include <glib/gi18n.h>

static void clear_piece(gpointer data)
{
    g_free(((ClaEvidence *) data)->text);
}

static void add(GArray *evidence, const char *title, const char *file, const char *text)
{
    ClaEvidence piece = {title, file, g_strchomp(cla_text_clean(text)), 0};

    if (*piece.text)
        g_array_append_val(evidence, piece);
    else
        clear_piece(&piece);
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

static gboolean has_several_sources(const GPtrArray *calls)
{
    GBytes *first = NULL;

    for (guint i = 0; i < calls->len; i++) {
        const ClaCall *call = calls->pdata[i];

        if (call->kind != CLA_CALL_BUILD)
            continue;
        if (first && !g_bytes_equal(first, call->data))
            return TRUE;
        first = call->data;
    }
    return FALSE;
}

static void mark_lines(GArray *evidence, const ClaAttempt *attempt, const char *build_log)
{
    g_autofree char *said = g_strjoin("\n", build_log, attempt->log, attempt->detail, NULL);

    for (guint i = 0; i < evidence->len; i++) {
        ClaEvidence *piece = &g_array_index(evidence, ClaEvidence, i);

        if (piece->file)
            piece->marked = cla_failing_line_in_log(piece->text);
        else if (!has_several_sources(attempt->calls))
            piece->marked = cla_failing_line_in_source(piece->text, said);
    }
}

GArray *cla_evidence_list(const ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;
    GArray *evidence = g_array_new(FALSE, FALSE, sizeof(ClaEvidence));
    g_autofree char *build_log = join_calls(attempt->calls, CLA_CALL_BUILD_LOG, TRUE);
    g_autofree char *options = join_calls(attempt->calls, CLA_CALL_BUILD, FALSE);
    g_autofree char *source = join_calls(attempt->calls, CLA_CALL_BUILD, TRUE);
    g_autofree char *environment =
        row->sdk ? g_strjoinv("\n", row->sdk->environment) : g_strdup("");

    g_array_set_clear_func(evidence, clear_piece);
    /* What a compiler says of a program that it refuses is at the head of the attempt's log. */
    if (attempt->status == CLA_STATUS_BUILD_FAILED && !*build_log) {
        add(evidence, N_("Build log"), "build.log", attempt->log);
    } else {
        add(evidence, N_("Driver’s output"), "driver.log", attempt->log);
        add(evidence, N_("Build log"), "build.log", build_log);
    }
    add(evidence, N_("Backtrace"), "backtrace.log", attempt->backtrace);
    add(evidence, N_("Experiments of the diagnosis"), "trials.log",
        row->diagnosis ? row->diagnosis->log : "");
    add(evidence, N_("Build options"), "options.log", options);
    if (cla_status_is_misbehaviour(row->status))
        add(evidence, N_("Environment"), "environment.log", environment);
    add(evidence, N_("Source"), NULL, source);
    mark_lines(evidence, attempt, build_log);
    return evidence;
}

const GPtrArray *cla_evidence_calls(const ClaRow *row)
{
    return row->diagnosis && row->diagnosis->calls->len > 0 ? row->diagnosis->calls
                                                            : row->attempt->calls;
}
