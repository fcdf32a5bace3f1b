#include "analysis/known-failures.h"

#include "base/text.h"

#define DIFFERS "differs"

/* A captured kernel's label depends on the other files of the run, so it is only accepted. */
static char *name_row(const ClaRow *row, gboolean by_label)
{
    g_autoptr(ClaJob) job = cla_record_copy(row->attempt->job);

    if (!by_label)
        cla_text_set(&job->label, "");

    g_autofree char *name = cla_job_describe(job);
    return g_strjoin(" ", row->attempt->context, name, NULL);
}

static const char *name_failure(const ClaRow *row)
{
    /* So that a function's edge case does not excuse its everyday use. */
    if (row->status == CLA_STATUS_WRONG && row->attempt->fault_rank != CLA_FAULT_EVERYDAY)
        return cla_fault_rank_names[row->attempt->fault_rank];
    return cla_status_is_misbehaviour(row->status) ? cla_status_names[row->status] : DIFFERS;
}

/* Cuts the status off @line and returns its name; or NULL if it has none. */
static const char *take_status(char *line)
{
    char *colon = strrchr(line, ':');

    if (!colon)
        return NULL;

    g_autofree char *word = g_strstrip(g_ascii_strdown(colon + 1, -1));
    int status = cla_name_lookup(cla_status_names, word);
    int rank = cla_name_lookup(cla_fault_rank_names, word);

    /* As the terminal has them, in English: the file means the same in every locale. */
    if (status < 0)
        status = cla_name_lookup(cla_status_labels, word);
    if (status < 0 && rank <= CLA_FAULT_EVERYDAY && !g_str_equal(word, DIFFERS))
        return NULL;
    *colon = '\0';
    g_strchomp(line);
    if (rank > CLA_FAULT_EVERYDAY)
        return cla_fault_rank_names[rank];
    return status < 0 ? DIFFERS : cla_status_names[status];
}

/* An unchecked row shows that it ran, and not that it is right. */
static gboolean disproves(const ClaRow *row, const char *status)
{
    gboolean of_results = !status || g_str_equal(status, DIFFERS) ||
                          g_str_equal(status, cla_status_names[CLA_STATUS_WRONG]);

    return row->status == CLA_STATUS_OK && !(of_results && (row->flags & CLA_FLAG_UNCHECKED));
}

static ClaKnownState match_row(ClaRow *row, const char *status)
{
    if (!cla_row_is_amiss(row))
        return disproves(row, status) ? CLA_KNOWN_PASSES : CLA_KNOWN_NOT_RUN;
    if (status && !g_str_equal(status, name_failure(row)) &&
        !g_str_equal(status, cla_status_names[row->status]))
        return CLA_KNOWN_CHANGED;
    row->known = TRUE;
    return CLA_KNOWN_FAILS;
}

static ClaKnownState match_line(const char *line, GHashTable *by_name)
{
    g_autofree char *name = cla_text_line(line);
    const char *status = take_status(name);
    ClaRow *row = g_hash_table_lookup(by_name, name);

    if (row || !strchr(name, '*'))
        return row ? match_row(row, status) : CLA_KNOWN_NOT_RUN;

    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(name);
    ClaKnownState state = CLA_KNOWN_NOT_RUN;
    GHashTableIter iter;
    gpointer key = NULL;

    g_hash_table_iter_init(&iter, by_name);
    while (g_hash_table_iter_next(&iter, &key, (gpointer *) &row)) {
        ClaKnownState own = g_pattern_spec_match_string(pattern, key) ? match_row(row, status) : 0;

        state = MAX(state, own);
    }
    return state;
}

/* A file's name can have a # too, so what follows one is a remark only if the whole is no match. */
static ClaKnownState match_remarked_line(const char *line, GHashTable *by_name)
{
    ClaKnownState state = match_line(line, by_name);
    const char *remark = g_strrstr(line, " #");

    if (state != CLA_KNOWN_NOT_RUN || !remark)
        return state;

    g_autofree char *start = g_strndup(line, (gsize) (remark - line));
    return match_line(start, by_name);
}

GArray *cla_known_failures_match(char *const *lines, const GPtrArray *rows)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GArray *states = g_array_new(FALSE, FALSE, sizeof(ClaKnownState));

    for (guint i = 0; *lines && i < rows->len; i++) {
        g_hash_table_insert(by_name, name_row(rows->pdata[i], TRUE), rows->pdata[i]);
        g_hash_table_insert(by_name, name_row(rows->pdata[i], FALSE), rows->pdata[i]);
    }
    for (; *lines; lines++) {
        ClaKnownState state =
            **lines && **lines != '#' ? match_remarked_line(*lines, by_name) : CLA_KNOWN_REMARK;

        g_array_append_val(states, state);
    }
    return states;
}

char *cla_known_failures_format(char *const *lines, const GPtrArray *rows)
{
    g_autoptr(GArray) states = cla_known_failures_match(lines, rows);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < states->len; i++) {
        ClaKnownState state = g_array_index(states, ClaKnownState, i);

        if (state != CLA_KNOWN_PASSES && state != CLA_KNOWN_CHANGED)
            g_string_append_printf(text, "%s\n", lines[i]);
    }
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        g_autofree char *name = cla_row_is_trouble(row) ? name_row(row, FALSE) : NULL;

        if (name)
            g_string_append_printf(text, "%s: %s\n", name, name_failure(row));
    }
    return g_string_free(text, FALSE);
}
