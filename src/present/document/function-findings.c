#include "present/document/function-findings.h"

#include "analysis/causes.h"
#include "base/text.h"

#include <glib/gi18n.h>

/* For each rank. */
#define MAX_NAMED_CAUSES 4

static guint count_tried(const GPtrArray *all, const ClaContext *context)
{
    guint count = 0;

    for (guint i = 0; i < all->len; i++) {
        const ClaRow *row = all->pdata[i];

        count += row->context == context && cla_row_is_of_function(row) &&
                 (cla_row_has_passed(row) || cla_row_is_amiss(row));
    }
    return count;
}

/* One function stands for each cause. Empty if there is none of @rank. */
static char *name_functions(const GPtrArray *causes, ClaFaultRank rank)
{
    GString *text = g_string_new(NULL);
    guint named = 0;
    guint count = 0;

    for (guint i = 0; i < causes->len; i++) {
        const ClaCause *cause = causes->pdata[i];

        if (cause->row->attempt->fault_rank != rank)
            continue;
        count += 1 + cause->others->len;
        if (named < MAX_NAMED_CAUSES)
            g_string_append_printf(text, "%s%s", named++ ? ", " : "",
                                   cause->row->attempt->job->case_name);
    }
    if (count > named)
        g_string_append_printf(text, _(" and %u more"), count - named);
    return g_string_free(text, FALSE);
}

char *cla_functions_describe_failures(const GPtrArray *failures, const GPtrArray *all)
{
    const char *const formats[] = {[CLA_FAULT_EVERYDAY] = _("%s in everyday use"),
                                   [CLA_FAULT_EDGE_CASE] = _("%s only in edge cases"),
                                   [CLA_FAULT_ACCURACY] = _("%s only in accuracy")};
    g_autoptr(GPtrArray) causes = cla_causes_find(failures);
    g_auto(GStrv) parts = g_new0(char *, 1);

    for (ClaFaultRank rank = 0; rank < G_N_ELEMENTS(formats); rank++) {
        g_autofree char *names = name_functions(causes, rank);
        g_autofree char *part = g_strdup_printf(formats[rank], names);

        if (*names)
            cla_text_append(&parts, part);
    }

    g_autofree char *list = g_strjoinv("; ", parts);
    return g_strdup_printf(ngettext("%u of %u built-in functions is wrong: %s.",
                                    "%u of %u built-in functions are wrong: %s.", failures->len),
                           failures->len,
                           count_tried(all, ((const ClaRow *) failures->pdata[0])->context), list);
}
