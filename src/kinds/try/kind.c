/* A try: a whole program under each SDK, with its outputs and its times compared. */
#include "analysis/fold.h"
#include "export/csv.h"
#include "kinds/try/findings.h"
#include "kinds/try/rounds.h"
#include "kinds/try/subject.h"
#include "kinds/try/tables.h"
#include "present/document/failure-findings.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define MAX_KERNELS 8

static void offer_nothing(G_GNUC_UNUSED GPtrArray *benchmarks,
                          G_GNUC_UNUSED const ClaSystem *system)
{
}

/* The rounds of a workload's own CPU path, which ran beside those of @row, as attempts. */
static GPtrArray *list_own_rounds(const ClaRun *run, const ClaRow *row)
{
    GPtrArray *rounds = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; row && i < run->attempts->len; i++) {
        const ClaAttempt *attempt = run->attempts->pdata[i];

        if (attempt->native <= 0 || !g_str_equal(attempt->context, row->attempt->context))
            continue;

        ClaAttempt *round = cla_record_copy(attempt);

        g_array_append_val(g_array_set_size(round->samples, 0), attempt->native);
        g_ptr_array_add(rounds, round);
    }
    return rounds;
}

static void add_details(ClaDocument *document, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        g_autofree char *name = cla_caption_subject(document->analysis->run->system, row);

        if (*row->detail)
            cla_document_add_item(document, "%s: %s", name, row->detail);
    }
}

static void add_time_spent(ClaDocument *document, const GPtrArray *rows)
{
    ClaSection *section = cla_document_begin(document, CLA_DEPTH_EVIDENCE, "");
    guint most = document->depth >= CLA_DEPTH_DETAILS ? G_MAXUINT : MAX_KERNELS;

    if (!section)
        return;
    section->pictured = TRUE;
    cla_document_add_table(document, cla_table_of_time_spent(document->analysis->run, rows, most),
                           NULL);
}

static void write_document(ClaDocument *document)
{
    const ClaRun *run = document->analysis->run;
    const GPtrArray *all = cla_analysis_get_all_rows(document->analysis);
    const ClaWorkload *workload = cla_subject_find_workload(run->plan);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) lost_sdks = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++)
        g_ptr_array_add(((const ClaRow *) all->pdata[i])->context ? rows : lost_sdks,
                        all->pdata[i]);

    g_autoptr(GPtrArray) own_rounds = list_own_rounds(run, cla_try_find_fastest(rows, TRUE, NULL));
    g_autoptr(GPtrArray) own_rows = cla_rows_fold_attempts(run->system, own_rounds);
    const ClaRow *own =
        own_rows->len > 0 && cla_row_is_timed(own_rows->pdata[0]) ? own_rows->pdata[0] : NULL;

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    cla_document_add_table(document, cla_table_of_turns(run, rows, own), NULL);
    if (workload)
        cla_document_add_item(document, "%s", _(workload->summary));
    cla_try_findings_add(document, rows, own);
    cla_failure_findings_add(document, lost_sdks, FALSE);
    add_time_spent(document, rows);
    if (cla_document_begin(document, CLA_DEPTH_DETAILS, _("Every row")))
        add_details(document, all);
}

const ClaRunKind cla_kind_try = {
    .label = N_("Program"),
    .progress = N_("Trying %s; about %s left"),
    .timed = TRUE,
    .offer = offer_nothing,
    .run = cla_try,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
    .extend_json = cla_time_spent_add_json,
};
