#include "present/document/failure-findings.h"

#include "analysis/causes.h"
#include "analysis/known-failures.h"
#include "base/text.h"
#include "present/document/function-findings.h"
#include "present/text/caption.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

char *cla_failure_findings_name_cure(const ClaDocument *document)
{
    if (!document->path)
        return NULL;

    g_autofree char *shown = cla_text_flat(document->path);
    g_autofree char *quoted = cla_text_quote(shown);

    return g_str_equal(shown, document->path)
               ? g_strdup_printf("clarena-cli report %s --out reports", quoted)
               : NULL;
}

static GPtrArray *select_rows(const GPtrArray *rows, gboolean (*holds)(const ClaRow *row))
{
    GPtrArray *selected = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++)
        if (holds(rows->pdata[i]))
            g_ptr_array_add(selected, rows->pdata[i]);
    return selected;
}

static char *describe_failures(const char *name, const GPtrArray *rows, guint causes)
{
    g_auto(GStrv) statuses = g_new0(char *, 1);
    g_autofree char *job = cla_row_describe(rows->pdata[0]);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++)
        cla_text_append_once(&statuses, cla_status_label(((ClaRow *) rows->pdata[i])->status));

    g_autofree char *list = g_strjoinv(", ", statuses);
    if (rows->len == 1) {
        cla_text_add_sentence(text, _("%s misbehaves in %s: %s."), name, job, list);
        return g_string_free(text, FALSE);
    }
    cla_text_add_sentence(
        text,
        ngettext("%s misbehaves in %u result: %s.", "%s misbehaves in %u results: %s.", rows->len),
        name, rows->len, list);
    if (causes < rows->len)
        cla_text_add_sentence(
            text, ngettext("They seem to have %u cause.", "They seem to have %u causes.", causes),
            causes);
    return g_string_free(text, FALSE);
}

/* A crash may be the compiler's, and what takes a program of many calls is no one function's. */
static gboolean blames_function(const ClaRow *row)
{
    return cla_row_is_of_function(row) && row->status == CLA_STATUS_WRONG &&
           !*row->attempt->job->companions;
}

static gboolean blames_no_function(const ClaRow *row)
{
    return !blames_function(row);
}

/* @rows are the failures of one context. */
static void add_culprit(ClaDocument *document, const GPtrArray *rows, gboolean one_device)
{
    const ClaRow *first = rows->pdata[0];
    g_autoptr(GPtrArray) functions = select_rows(rows, blames_function);
    g_autoptr(GPtrArray) others = select_rows(rows, blames_no_function);
    g_autoptr(GPtrArray) causes = cla_causes_find(others->len ? others : functions);
    g_autofree char *name = one_device
                                ? g_strdup(cla_row_label(first))
                                : cla_caption_subject(document->analysis->run->system, first);
    g_autofree char *start =
        others->len ? describe_failures(name, others, causes->len) : g_strconcat(name, ":", NULL);
    g_autofree char *end = functions->len
                               ? cla_functions_describe_failures(
                                     functions, cla_analysis_get_all_rows(document->analysis))
                               : NULL;
    g_autofree char *text = g_strjoin(" ", start, end, NULL);
    ClaFinding *finding = cla_document_add_finding(document, CLA_SEVERITY_PROBLEM, "%s", text);

    finding->context = first->attempt->context;
    finding->cure = cla_failure_findings_name_cure(document);
    finding->action = CLA_ACTION_SHOW_FAILURES;
    if (causes->len == 1 && (functions->len == 0 || others->len == 0))
        finding->row = ((const ClaCause *) causes->pdata[0])->row;
}

/* The rows for which @name gives something, in an array for each such thing. */
static GPtrArray *group_rows(const GPtrArray *rows, char *(*name)(const ClaRow *row))
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *key = name(rows->pdata[i]);

        if (!key)
            continue;
        if (!g_hash_table_contains(by_name, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_name, g_strdup(key), groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_name, key), rows->pdata[i]);
    }
    return groups;
}

static char *name_culprit(const ClaRow *row)
{
    return cla_status_is_misbehaviour(row->status) && !row->known && !row->kernel_at_fault
               ? g_strdup(row->attempt->context)
               : NULL;
}

void cla_failure_findings_add(ClaDocument *document, const GPtrArray *rows, gboolean one_device)
{
    g_autoptr(GPtrArray) culprits = group_rows(rows, name_culprit);

    for (guint i = 0; i < MIN(culprits->len, CLA_MOST_NAMED); i++)
        add_culprit(document, culprits->pdata[i], one_device);
    if (culprits->len > CLA_MOST_NAMED)
        cla_document_add_finding(document, CLA_SEVERITY_PROBLEM,
                                 _("Further contexts that misbehave: %u."),
                                 culprits->len - CLA_MOST_NAMED)
            ->action = CLA_ACTION_SHOW_FAILURES;
}

typedef struct {
    guint differing; /* tests, not rows */
    guint faulty;
    guint built;
    guint ran;
    guint tailored;
    guint known;
} Doubts;

static Doubts count_doubts(const GPtrArray *rows)
{
    const ClaRow *last = NULL;
    Doubts count = {0};

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        count.tailored += (row->flags & CLA_FLAG_TAILORED) != 0;
        if (row->known) {
            count.known++;
        } else if (row->flags & CLA_FLAG_DIFFERS) {
            count.differing += !last || !cla_row_same_group(last, row);
            last = row;
        } else if (row->flags & CLA_FLAG_UNCHECKED) {
            ++*(row->attempt->job->builds_only ? &count.built : &count.ran);
        } else {
            count.faulty += row->kernel_at_fault;
        }
    }
    return count;
}

static void add_count(ClaDocument *document, ClaSeverity severity, guint count, const char *format)
{
    if (count > 0)
        cla_document_add_finding(document, severity, format, count);
}

static void add_known_lines(ClaDocument *document, const GArray *states, ClaKnownState state,
                            const char *format)
{
    char **lines = document->analysis->run->plan->known_failures;
    g_autofree char **named = g_new0(char *, states->len + 1);
    guint count = 0;

    for (guint i = 0; i < states->len; i++)
        if (g_array_index(states, ClaKnownState, i) == state)
            named[count++] = lines[i];

    g_autofree char *list = cla_hosts_abridge(named);
    if (count > 0)
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, format, list);
}

void cla_failure_findings_add_doubts(ClaDocument *document)
{
    const GPtrArray *rows = cla_analysis_get_all_rows(document->analysis);
    const GArray *states = document->analysis->known_states->pdata[0];
    Doubts count = count_doubts(rows);

    add_count(document, CLA_SEVERITY_NOTE, count.built,
              ngettext("%u was only built.", "%u were only built.", count.built));
    add_count(document, CLA_SEVERITY_NOTE, count.ran,
              ngettext("%u ran, with nothing to show that it is right.",
                       "%u ran, with nothing to show that they are right.", count.ran));
    add_count(document, CLA_SEVERITY_NOTE, count.tailored,
              ngettext("%u was skipped, as tailored to the capturing device.",
                       "%u were skipped, as tailored to the capturing device.", count.tailored));
    add_count(document, CLA_SEVERITY_NOTE, count.known,
              ngettext("%u known failure does not count.", "%u known failures do not count.",
                       count.known));
    add_known_lines(document, states, CLA_KNOWN_PASSES, _("Known to fail, but now passes: %s."));
    add_known_lines(document, states, CLA_KNOWN_NOT_RUN,
                    _("Known to fail, but no verdict of this run matches: %s."));
    add_count(document, CLA_SEVERITY_PROBLEM, count.faulty,
              ngettext("In %u failure the kernel is probably at fault itself.",
                       "In %u failures the kernel is probably at fault itself.", count.faulty));
    add_count(document, CLA_SEVERITY_PROBLEM, count.differing,
              ngettext("The outputs differ in %u test, and nothing shows which is right.",
                       "The outputs differ in %u tests, and nothing shows which is right.",
                       count.differing));
}

/* For @row and so many @others, which are @alike. */
static void add_reason(ClaDocument *document, const ClaRow *row, guint others, const char *alike)
{
    const ClaAttempt *attempt = row->attempt;
    /* The label of a lesser fault says enough. */
    ClaStage stage = attempt->fault_rank == CLA_FAULT_EVERYDAY ? attempt->stage : CLA_STAGE_NONE;
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *more = others ? g_strdup_printf(_(" and %u more"), others) : g_strdup("");
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "%s, %s%s: %s%s%s. %s", attempt->context, job, more,
                    cla_row_status_label(row, cla_status_label(CLA_STATUS_OK)),
                    stage ? _(" in ") : "", cla_stage_names[stage],
                    cla_text_translate(row->detail));
    if (*alike)
        cla_text_add_sentence(text, _("Alike: %s"), alike);
    cla_document_add_item(document, "%s", text->str);
}

static char *name_reason(const ClaRow *row)
{
    return *row->detail ? g_strjoin("\n", row->attempt->context, row->detail, NULL) : NULL;
}

/* Rows with one reason share an item. */
static void add_reasons(ClaDocument *document, ClaDepth depth, const char *title,
                        gboolean (*holds)(const ClaRow *row))
{
    if (!cla_document_begin(document, depth, title))
        return;

    g_autoptr(GPtrArray) rows = select_rows(document->analysis->rows, holds);
    g_autoptr(GPtrArray) groups = group_rows(rows, name_reason);

    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *alike = groups->pdata[i];

        add_reason(document, alike->pdata[0], alike->len - 1, "");
    }
}

static gboolean is_known(const ClaRow *row)
{
    return row->known;
}

static gboolean has_allowed_difference(const ClaRow *row)
{
    return row->attempt->purpose == CLA_PURPOSE_COMPARE && cla_row_has_passed(row);
}

static gboolean has_open_difference(const ClaRow *row)
{
    return (row->flags & CLA_FLAG_DIFFERS) && !row->known;
}

static gboolean has_remark(const ClaRow *row)
{
    return !cla_row_is_amiss(row) && !has_allowed_difference(row);
}

static void add_causes(ClaDocument *document)
{
    if (!cla_document_begin(document, CLA_DEPTH_EVIDENCE, _("Misbehaviour")))
        return;

    g_autoptr(GPtrArray) rows = select_rows(document->analysis->failures, cla_row_is_trouble);
    g_autoptr(GPtrArray) causes = cla_causes_find(rows);

    for (guint i = 0; i < causes->len; i++) {
        const ClaCause *cause = causes->pdata[i];
        g_autofree char *others = cla_cause_describe_others(cause);

        add_reason(document, cause->row, cause->others->len, others);
    }
}

void cla_failure_sections_add(ClaDocument *document)
{
    /* Whoever asked for a thing by name wants to know why it is missing. */
    ClaDepth remarks =
        cla_plan_is_specific(document->analysis->run->plan) ? CLA_DEPTH_RESULTS : CLA_DEPTH_DETAILS;

    add_reasons(document, CLA_DEPTH_EVIDENCE, _("Outputs that differ"), has_open_difference);
    add_causes(document);
    add_reasons(document, remarks, _("Remarks"), has_remark);
    add_reasons(document, CLA_DEPTH_RESULTS, _("Differences that OpenCL allows"),
                has_allowed_difference);
    add_reasons(document, CLA_DEPTH_DETAILS, _("Known failures"), is_known);
}
