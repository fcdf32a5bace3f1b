#include "kinds/try/findings.h"

#include "base/text.h"
#include "kinds/try/subject.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/with-command.h"

#include <glib/gi18n.h>

typedef struct {
    ClaDocument *document;
    const ClaRun *run;
    const GPtrArray *rows;
    const ClaWorkload *workload;
    const char *program;
} Writer;

static char *name_row(const Writer *writer, const ClaRow *row)
{
    return cla_caption_subject(writer->run->system, row);
}

/* The labels of the rows for which @test holds. */
static char *list_rows(const Writer *writer, gboolean (*test)(const ClaRow *row))
{
    g_auto(GStrv) names = g_new0(char *, writer->rows->len + 1);

    for (guint i = 0, count = 0; i < writer->rows->len; i++)
        if (test(writer->rows->pdata[i]))
            names[count++] = name_row(writer, writer->rows->pdata[i]);
    return g_strjoinv(", ", names);
}

static gboolean has_finished(const ClaRow *row)
{
    return row->status == CLA_STATUS_OK;
}

static gboolean has_merely_run(const ClaRow *row)
{
    return has_finished(row) && !cla_row_has_passed(row) && !(row->flags & CLA_FLAG_DIFFERS);
}

/* A check of the capture ends by naming the command for its report. */
static void offer_capture(const Writer *writer, ClaFinding *finding, const ClaRow *row)
{
    g_autofree char *command = cla_subject_quote(writer->run->plan, row->context, "capture");
    g_autofree char *capture = g_strconcat("clarena-cli capture --out launches -- ",
                                           command ? command : _("PROGRAM"), NULL);
    g_autofree char *first = cla_with_command(writer->run, row->context, capture);

    finding->cure = g_strconcat(first, "; clarena-cli check --kernel launches", NULL);
    /* The window's capture has neither a workload's files nor variables. */
    if (!writer->workload && !*writer->run->plan->environment) {
        finding->action = CLA_ACTION_CAPTURE;
        finding->row = row;
    }
}

static ClaFinding *add_about(const Writer *writer, const ClaRow *row, ClaSeverity severity,
                             const char *format)
{
    g_autofree char *name = name_row(writer, row);
    ClaFinding *finding = cla_document_add_finding(writer->document, severity, format,
                                                   writer->program, name, row->detail);

    finding->context = row->context->id;
    return finding;
}

static void add_failures(const Writer *writer)
{
    g_autofree char *finished = list_rows(writer, has_finished);
    guint count = 0;

    for (guint i = 0; i < writer->rows->len; i++) {
        const ClaRow *row = writer->rows->pdata[i];

        if (!cla_status_is_misbehaviour(row->status))
            continue;
        count++;

        ClaFinding *finding =
            add_about(writer, row, CLA_SEVERITY_PROBLEM, _("%s fails under %s. %s"));

        if (row->attempt->launches > 0 || row->attempt->stage)
            offer_capture(writer, finding, row);
    }
    if (count > 0 && !*finished)
        cla_document_add_finding(
            writer->document, CLA_SEVERITY_NOTE, "%s",
            _("It finished under no SDK, so the fault may be the program’s own."));
}

static void add_difference(const Writer *writer)
{
    for (guint i = 0; i < writer->rows->len; i++) {
        const ClaRow *row = writer->rows->pdata[i];

        if (!has_finished(row) || !(row->flags & CLA_FLAG_DIFFERS))
            continue;

        ClaFinding *finding = add_about(
            writer, row, CLA_SEVERITY_PROBLEM,
            _("The outputs of %s differ, and nothing shows which are right. Under %s: %s"));
        finding->context = "";
        offer_capture(writer, finding, row);
        return;
    }
}

/* That a known program leaves one SDK aside is an answer. */
static void add_unused(const Writer *writer)
{
    g_autofree char *finished = list_rows(writer, has_finished);

    for (guint i = 0; i < writer->rows->len; i++) {
        const ClaRow *row = writer->rows->pdata[i];

        if (row->status != CLA_STATUS_SKIPPED)
            continue;

        gboolean refused = row->attempt->stage >= CLA_STAGE_BUILD;
        ClaFinding *finding = add_about(writer, row, CLA_SEVERITY_WARNING,
                                        refused ? _("%s has not passed under %s. %s To learn more, "
                                                    "capture its kernels and check them.")
                                                : _("%s has not passed under %s. %s"));

        finding->effect = writer->workload && *finished ? CLA_EFFECT_NONE : CLA_EFFECT_UNJUDGED;
        if (refused)
            offer_capture(writer, finding, row);
    }
}

static gboolean compares_files(const Writer *writer)
{
    return writer->workload || g_bytes_get_size(writer->run->plan->results) > 0;
}

static void ask_for_results(const Writer *writer, ClaFinding *finding)
{
    g_autofree char *command = cla_subject_quote(writer->run->plan, NULL, "");

    finding->cure = g_strdup_printf("clarena-cli try --result %s -- %s", _("FILE"),
                                    command ? command : _("PROGRAM"));
    finding->action = CLA_ACTION_NAME_RESULTS;
}

/* @passed names the contexts. */
static void add_agreement(const Writer *writer, const char *passed)
{
    const ClaWorkload *workload = writer->workload;

    if (compares_files(writer)) {
        cla_document_add_finding(
            writer->document, CLA_SEVERITY_GOOD,
            !workload         ? _("%s gives the same outputs under %s.")
            : workload->check ? _("%s passes its self-test and gives the right result under %s.")
                              : _("%s gives the result of its own CPU path under %s."),
            writer->program, passed);
        return;
    }

    ClaFinding *finding = cla_document_add_finding(writer->document, CLA_SEVERITY_GOOD,
                                                   _("%s prints the same under %s. No file that it "
                                                     "writes was compared, since none was named."),
                                                   writer->program, passed);

    ask_for_results(writer, finding);
}

static void add_passes(const Writer *writer)
{
    g_autofree char *passed = list_rows(writer, cla_row_has_passed);
    g_autofree char *ran = list_rows(writer, has_merely_run);
    const ClaRow *first = NULL;
    guint count = 0;

    if (*passed)
        add_agreement(writer, passed);
    for (guint i = 0; i < writer->rows->len; i++)
        if (has_merely_run(writer->rows->pdata[i]) && count++ == 0)
            first = writer->rows->pdata[i];
    if (!first)
        return;

    ClaFinding *finding = cla_document_add_finding(
        writer->document, CLA_SEVERITY_WARNING,
        _("%s finishes under %s, but nothing shows that its results are right. %s"),
        writer->program, ran, first->detail);

    /* A file too needs another to be held against. */
    if (count > 1 && !compares_files(writer))
        ask_for_results(writer, finding);
}

const ClaRow *cla_try_find_fastest(const GPtrArray *rows, gboolean checked, const ClaRow *except)
{
    const ClaRow *best = NULL;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row != except && cla_row_is_timed(row) &&
            (checked ? cla_row_is_credible(row) : has_merely_run(row)) &&
            (!best || cla_row_beats(row, best)))
            best = row;
    }
    return best;
}

static void recommend(const Writer *writer, ClaFinding *finding, const ClaRow *row)
{
    g_autofree char *command = writer->workload
                                   ? g_strdup(writer->workload->name)
                                   : cla_subject_quote(writer->run->plan, row->context, "");

    finding->advice = TRUE;
    finding->context = row->context->id;
    finding->cure = cla_with_command(writer->run, row->context, command);
}

/* Returns whether the choice of an SDK still matters. */
static gboolean weigh_opencl(const Writer *writer, const ClaRow *best, const ClaRow *own)
{
    static const char *const formats[] = {
        [CLA_SPEED_FASTER] =
            N_("Switch OpenCL on in %s: under %s this work is %s as fast as without."),
        [CLA_SPEED_SLOWER] =
            N_("Leave OpenCL off in %s: at best, under %s, this work is %s as fast as without."),
        [CLA_SPEED_CLOSE] =
            N_("OpenCL shows no clear gain in %s: under %s this work is %s as fast as without."),
    };
    ClaRatio ratio = cla_ratio_of(best, own);
    g_autofree char *name = name_row(writer, best);
    g_autofree char *text = cla_ratio_describe(ratio);
    ClaFinding *finding = cla_document_add_finding(
        writer->document, CLA_SEVERITY_NOTE, _(formats[ratio.change]), writer->program, name, text);

    finding->advice = TRUE;
    if (ratio.change == CLA_SPEED_FASTER)
        recommend(writer, finding, best);
    return ratio.change == CLA_SPEED_FASTER;
}

static void name_leader(const Writer *writer, const ClaRow *best, gboolean checked)
{
    const ClaRow *next = cla_try_find_fastest(writer->rows, checked, best);

    if (!next)
        return;

    ClaRatio ratio = cla_ratio_of(best, next);
    g_autofree char *first = name_row(writer, best);
    g_autofree char *second = name_row(writer, next);
    g_autofree char *text = cla_ratio_describe(ratio);

    if (ratio.change == CLA_SPEED_CLOSE)
        cla_document_add_finding(writer->document, CLA_SEVERITY_NOTE,
                                 _("%s and %s are too close to call: %s."), first, second, text)
            ->advice = checked;
    else if (checked)
        recommend(writer,
                  cla_document_add_finding(writer->document, CLA_SEVERITY_NOTE,
                                           _("Use %s: it runs %s %s as fast as %s does."), first,
                                           writer->program, text, second),
                  best);
    else
        cla_document_add_finding(writer->document, CLA_SEVERITY_NOTE,
                                 _("If they are, %s runs it %s as fast as %s does."), first, text,
                                 second);
}

static void name_survivor(const Writer *writer)
{
    const ClaRow *survivor = NULL;
    guint count = 0;

    for (guint i = 0; i < writer->rows->len; i++) {
        const ClaRow *row = writer->rows->pdata[i];

        count += has_finished(row) || row->status == CLA_STATUS_CANCELLED;
        survivor = has_finished(row) ? row : survivor;
    }
    if (count != 1 || !survivor || writer->rows->len == 1 || cla_row_is_amiss(survivor))
        return;

    g_autofree char *name = name_row(writer, survivor);
    recommend(writer,
              cla_document_add_finding(writer->document, CLA_SEVERITY_NOTE,
                                       _("Use %s: no other SDK here runs %s to the end on OpenCL."),
                                       name, writer->program),
              survivor);
}

/* A workload lifts the gates that the program's own settings keep. */
static void refer_to_doctor(const Writer *writer)
{
    ClaFinding *finding = cla_document_add_finding(
        writer->document, CLA_SEVERITY_NOTE,
        _("This job used settings of its own. The doctor tells whether %s uses OpenCL with yours."),
        writer->program);

    finding->cure = g_strconcat("clarena-cli doctor --program ", writer->workload->name, NULL);
    finding->action = CLA_ACTION_ASK_DOCTOR;
}

static void advise(const Writer *writer, const ClaRow *own)
{
    const ClaRow *best = cla_try_find_fastest(writer->rows, TRUE, NULL);
    const ClaRow *unchecked = cla_try_find_fastest(writer->rows, FALSE, NULL);

    if (best && own && !weigh_opencl(writer, best, own))
        return;
    if (best || unchecked)
        name_leader(writer, best ? best : unchecked, best != NULL);
    if (!own && writer->run->ending == CLA_ENDING_FINISHED)
        name_survivor(writer);
    if (best && writer->workload)
        refer_to_doctor(writer);
}

void cla_try_findings_add(ClaDocument *document, const GPtrArray *rows, const ClaRow *own)
{
    const ClaRun *run = document->analysis->run;
    g_autofree char *program = cla_subject_name(run->plan);
    const Writer writer = {document, run, rows, cla_subject_find_workload(run->plan), program};

    if (rows->len == 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s", _("Nothing was tested."))
            ->effect = CLA_EFFECT_UNJUDGED;
    add_passes(&writer);
    advise(&writer, own);
    add_unused(&writer);
    add_difference(&writer);
    add_failures(&writer);
}
