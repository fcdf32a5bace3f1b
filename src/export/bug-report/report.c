#include "export/bug-report/report.h"

#include "base/error.h"
#include "base/text.h"
#include "export/bug-report/evidence.h"
#include "export/bug-report/excerpt.h"
#include "export/bug-report/origins.h"
#include "export/bug-report/reproducer.h"
#include "export/bug-report/tracker.h"
#include "export/file.h"
#include "export/markdown.h"
#include "model/remote.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#define MAX_NAME 120

/* Trackers limit an issue's length; the whole texts are in their files. */
#define MAX_QUOTED_CHARACTERS 6000

/* Of a longer source, only the kernel that failed comes first. */
#define MAX_LEADING_LINES 60

typedef struct {
    const ClaRun *run;
    const ClaRow *row;
    const ClaCause *cause;
    const ClaPrivacy *privacy;
    GHashTable *files;
    GString *text;
    const char *shortfall; /* of the reproducer, or NULL */
} Report;

static void add_plain(const Report *report, const char *text)
{
    g_autofree char *scrubbed = cla_privacy_scrub(report->privacy, text);

    cla_markdown_add_plain(report->text, scrubbed);
}

static void add_fact(const Report *report, const char *name, const char *value)
{
    if (!*value)
        return;
    g_string_append_printf(report->text, "| %s | ", name);
    add_plain(report, value);
    g_string_append(report->text, " |\n");
}

static void add_facts(const Report *report)
{
    const ClaRow *row = report->row;
    g_autofree char *library = row->sdk ? g_path_get_basename(row->sdk->library) : g_strdup("");
    const char *tracker = cla_tracker_find(row);

    g_string_append(report->text, "\n## Where it fails\n\n| | |\n|---|---|\n");
    add_fact(report, "Status", cla_status_names[row->status]);
    add_fact(report, "Rank", cla_fault_rank_names[row->attempt->fault_rank]);
    add_fact(report, "Stage", cla_stage_names[row->attempt->stage]);
    add_fact(report, "What runs", row->benchmark ? row->benchmark->summary : "");
    if (row->context) {
        add_fact(report, "Platform", row->context->platform);
        add_fact(report, "Platform version", row->context->platform_version);
        add_fact(report, "Device", row->context->device);
        add_fact(report, "Card", row->context->board);
        add_fact(report, "Device version", row->context->device_version);
        add_fact(report, "Driver", row->context->driver);
    }
    add_fact(report, "Library", library);
    add_fact(report, "System", row->host->os);
    add_fact(report, "CPU", row->host->cpu);
    add_fact(report, "Clarena", report->run->version);
    add_fact(report, "Tracker", tracker ? tracker : "");
}

static void add_steps(const Report *report, const char *seen)
{
    g_string_append(
        report->text,
        "\n## To reproduce\n\nIn the attached folder:\n\n"
        "    cc repro.c -lOpenCL && ./a.out\n\n"
        "It makes the OpenCL calls that were recorded, and exits with 0 if it sees no fault. "
        "If its device is absent, it takes the only one that is visible.\n\n");
    add_plain(report, seen);
    g_string_append_c(report->text, '\n');
    if (report->shortfall)
        g_string_append_printf(report->text, "\n%s\n", report->shortfall);
}

/* An indented block is the one kind that no text can break out of. */
static void add_block(const Report *report, const char *title, const char *file, const char *text)
{
    gboolean cut = g_utf8_strlen(text, -1) > MAX_QUOTED_CHARACTERS;
    g_autofree char *start =
        cut ? g_utf8_substring(text, 0, MAX_QUOTED_CHARACTERS) : g_strdup(text);
    g_auto(GStrv) lines = g_strsplit(start, "\n", -1);

    g_string_append_printf(report->text, "\n## %s\n\n", title);
    for (char **line = lines; *line; line++)
        g_string_append_printf(report->text, "%s%s\n", **line ? "    " : "", *line);
    if (cut)
        g_string_append_printf(report->text, "\nThe rest is in `%s`.\n", file);
}

static void add_file(const Report *report, const char *name, const char *text)
{
    g_hash_table_insert(report->files, g_strdup(name), g_bytes_new(text, strlen(text)));
}

static void add_other_failures(const Report *report)
{
    const GPtrArray *others = report->cause->others;
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < others->len; i++) {
        const ClaRow *row = others->pdata[i] == report->row ? report->cause->row : others->pdata[i];
        g_autofree char *job = cla_row_describe(row);

        g_string_append_printf(list, "%s\n", job);
    }
    if (others->len == 0)
        return;

    g_autofree char *title = g_strdup_printf("Other jobs that fail alike (%u)", others->len);
    g_autofree char *text = cla_privacy_scrub(report->privacy, list->str);
    add_file(report, "alike.log", text);
    add_block(report, title, "alike.log", g_strchomp(text));
}

/* Those of the job, in their order. Any of them may be the one that failed. */
static GStrv list_kernels(const GPtrArray *calls)
{
    GStrv names = g_new0(char *, 1);
    gboolean released = FALSE;

    for (guint i = 0; i < calls->len; i++) {
        const ClaCall *call = calls->pdata[i];

        released |= call->kind == CLA_CALL_RELEASE;
        if (call->kind != CLA_CALL_KERNEL)
            continue;
        if (released) {
            g_strfreev(names);
            names = g_new0(char *, 1);
        }
        released = FALSE;
        cla_text_append_once(&names, call->text);
    }
    return names;
}

static GStrv excerpt_kernels(const char *source, const GPtrArray *calls)
{
    g_auto(GStrv) names = list_kernels(calls);
    GStrv excerpts = g_new0(char *, 1);

    for (char **name = names; *name; name++) {
        g_autofree char *excerpt = cla_excerpt_of_kernel(source, *name);

        if (*excerpt)
            cla_text_append_once(&excerpts, excerpt);
    }
    return excerpts;
}

/* Returns whether that was all of the @source. */
static gboolean add_kernel(const Report *report, const char *source)
{
    g_autofree char *text = cla_privacy_scrub_source(report->privacy, source);
    g_auto(GStrv) lines = g_strsplit(text, "\n", MAX_LEADING_LINES + 1);
    gboolean whole = g_strv_length(lines) <= MAX_LEADING_LINES;
    g_auto(GStrv) excerpts = excerpt_kernels(text, report->row->attempt->calls);

    if (!whole)
        cla_text_take(&text, g_strjoinv("\n\n", excerpts));
    if (*text)
        add_block(report,
                  g_strv_length(excerpts) > 1 ? "The kernels, any of which may fail" : "The kernel",
                  "kernel.cl", text);
    return whole;
}

static void add_evidence(const Report *report, const GArray *evidence)
{
    for (guint i = 0; i < evidence->len; i++) {
        const ClaEvidence *piece = &g_array_index(evidence, ClaEvidence, i);
        g_autofree char *text = (piece->file ? cla_privacy_scrub : cla_privacy_scrub_source)(
            report->privacy, piece->text);
        g_autofree char *ended = g_strconcat(text, "\n", NULL);

        add_block(report, piece->title, piece->file ? piece->file : "kernel.cl", text);
        if (piece->file)
            add_file(report, piece->file, ended);
    }
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strverscmp(a, b);
}

static void add_item(const Report *report, const char *text)
{
    g_autofree char *line = cla_text_flat(text);

    g_string_append(report->text, "- ");
    add_plain(report, line);
    g_string_append_c(report->text, '\n');
}

/* So that the user knows what is sent. */
static void add_inventory(const Report *report, gboolean has_folder)
{
    g_auto(GStrv) origins = cla_origins_list(report->run, report->row, has_folder);

    if (has_folder || *origins)
        g_string_append(report->text, "\n## Files\n");
    if (has_folder) {
        g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(report->files), compare_names);

        g_string_append(report->text, "\nThe folder holds `report.md`");
        for (const GList *name = names; name; name = name->next)
            if (!g_str_equal(name->data, "report.md"))
                g_string_append_printf(report->text, ", `%s`", (const char *) name->data);
        g_string_append(report->text, ".\n");
    }
    if (*origins)
        g_string_append(report->text, "\nThe report has the contents of:\n\n");
    for (char **origin = origins; *origin; origin++)
        add_item(report, *origin);
}

/* @seen is what came of trying the reproducer; NULL if the report goes without one. */
static void compose(const Report *report, const char *seen)
{
    const ClaRow *row = report->row;
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *title =
        g_strdup_printf("%s: %s in %s", cla_row_label(row), cla_status_names[row->status], job);
    g_autoptr(GArray) evidence = cla_evidence_list(row);
    const ClaEvidence *last =
        evidence->len ? &g_array_index(evidence, ClaEvidence, evidence->len - 1) : NULL;

    g_string_assign(report->text, "# ");
    add_plain(report, title);
    g_string_append(report->text, "\n\n");
    add_plain(report, row->detail);
    g_string_append_c(report->text, '\n');
    if (last && !last->file && add_kernel(report, last->text))
        g_array_remove_index(evidence, evidence->len - 1);
    add_facts(report);
    if (seen)
        add_steps(report, seen);
    else
        g_string_append_c(report->text, '\n');
    add_other_failures(report);
    add_evidence(report, evidence);
    if (g_bytes_get_size(row->attempt->job->source) > 0)
        g_hash_table_insert(report->files, g_strdup(CLA_REDUCED_FILE),
                            g_bytes_ref(row->attempt->job->source));
    add_inventory(report, seen != NULL);
    add_file(report, "report.md", report->text->str);
}

static char *make_folder(const Report *report, const char *parent, GError **error)
{
    g_autofree char *job = cla_row_describe(report->row);
    g_autofree char *words = g_strjoin(
        " ", cla_remote_own_name(cla_row_remote(report->row), report->row->attempt->context), job,
        NULL);
    g_autofree char *scrubbed = cla_privacy_scrub(report->privacy, words);
    g_autofree char *slug = cla_text_slug(scrubbed);
    g_autofree char *first = g_strdup_printf("%s/%.*s", parent, MAX_NAME, *slug ? slug : "report");
    g_autofree char *path = g_strdup(first);
    gboolean possible = g_mkdir_with_parents(parent, 0777) == 0;

    for (guint number = 2; possible; number++) {
        if (g_mkdir(path, 0777) == 0)
            return g_steal_pointer(&path);
        possible = errno == EEXIST;
        cla_text_take(&path, g_strdup_printf("%s-%u", first, number));
    }
    cla_fail(error, CLA_ERROR_FAULT, _("Cannot make a folder in %s: %s"), parent,
             g_strerror(errno));
    return NULL;
}

static gboolean save_file(const Report *report, const char *folder, const char *name,
                          GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return cla_export_save_bytes(path, g_hash_table_lookup(report->files, name), error);
}

static gboolean save_files(const Report *report, const char *folder, GError **error)
{
    GHashTableIter iter;
    gpointer name = NULL;

    g_hash_table_iter_init(&iter, report->files);
    while (g_hash_table_iter_next(&iter, &name, NULL))
        if (!save_file(report, folder, name, error))
            return FALSE;
    return TRUE;
}

char *cla_report_save(const ClaRun *run, const ClaRow *row, const ClaCause *cause,
                      const char *parent, ClaReplayFunc replay, gpointer data, GError **error)
{
    g_autoptr(ClaPrivacy) privacy = cla_privacy_new(run->system, cla_row_remote(row));
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    g_autoptr(GString) text = g_string_new(NULL);
    Report report = {run, row, cause, privacy, files, text, NULL};
    g_autofree char *folder = make_folder(&report, parent, error);

    if (!folder)
        return NULL;
    /* The report is whole before the replay, which may take the machine down. */
    report.shortfall = cla_reproducer_add_files(row, privacy, files);
    compose(&report, replay ? "Not tried to the end: the replay was interrupted."
                            : "Not tried, at the user’s request.");
    if (!save_files(&report, folder, error))
        return NULL;
    if (!replay)
        return g_steal_pointer(&folder);

    g_autofree char *seen = replay(folder, row, cla_evidence_calls(row), data);
    compose(&report, seen);
    return save_file(&report, folder, "report.md", error) ? g_steal_pointer(&folder) : NULL;
}

char *cla_report_format(const ClaRun *run, const ClaRow *row, const ClaCause *cause)
{
    g_autoptr(ClaPrivacy) privacy = cla_privacy_new(run->system, cla_row_remote(row));
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    Report report = {run, row, cause, privacy, files, g_string_new(NULL), NULL};

    compose(&report, NULL);
    return g_string_free(report.text, FALSE);
}
