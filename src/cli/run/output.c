#include "cli/run/output.h"

#include "analysis/known-failures.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/print/screen.h"
#include "export/csv.h"
#include "export/file.h"
#include "export/json.h"
#include "export/junit.h"
#include "present/document/outline.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <locale.h>

void cla_output_options_clear(ClaOutputOptions *options)
{
    g_free(options->csv);
    g_free(options->junit);
    g_free(options->known_failures);
}

/* Those that take the place of the text. */
static guint count_printed(const ClaOutputOptions *options)
{
    return options->json + (g_strcmp0(options->csv, "-") == 0) +
           (g_strcmp0(options->junit, "-") == 0) + (g_strcmp0(options->known_failures, "-") == 0);
}

gboolean cla_output_check(const ClaOutputOptions *options, char *const *inputs, GError **error)
{
    const char *files[] = {options->csv, options->junit, options->known_failures};
    g_auto(GStrv) taken = g_strdupv((char **) inputs);

    if (options->verbose && options->quiet)
        return cla_fail(error, CLA_ERROR_INPUT, _("--verbose does not go with --quiet"));
    if (count_printed(options) > 1)
        return cla_fail(error, CLA_ERROR_INPUT, _("Only one export can go to standard output"));
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        if (!files[i] || g_str_equal(files[i], "-"))
            continue;
        if (!cla_command_check_output(files[i], taken, error) ||
            !cla_export_check_replaceable(files[i], error))
            return FALSE;
        cla_text_append(&taken, files[i]);
    }
    return TRUE;
}

gboolean cla_output_begin(const ClaOutputOptions *options, GError **error)
{
    return !options->junit || !g_file_test(options->junit, G_FILE_TEST_IS_REGULAR) ||
           cla_command_write(options->junit, cla_junit_without_run, error);
}

ClaExit cla_output_exit_status(ClaEffect effect)
{
    static const ClaExit statuses[] = {
        [CLA_EFFECT_NONE] = CLA_EXIT_OK,        [CLA_EFFECT_EMPTY] = CLA_EXIT_OK,
        [CLA_EFFECT_UNJUDGED] = CLA_EXIT_ERROR, [CLA_EFFECT_FAILED] = CLA_EXIT_MISBEHAVED,
        [CLA_EFFECT_BROKE] = CLA_EXIT_ERROR,    [CLA_EFFECT_STOPPED] = CLA_EXIT_INTERRUPTED};

    return statuses[effect];
}

/* A run's file does not tell of all that can end it, such as a full disk. */
static void add_fault(ClaDocument *document, const GError *fault)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    g_autofree char *message = cla_text_flat(fault->message);
    gboolean stopped = g_error_matches(fault, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    ClaEffect effect = stopped ? CLA_EFFECT_STOPPED : CLA_EFFECT_BROKE;
    gboolean said = FALSE;

    for (guint i = 0; i < findings->len; i++) {
        ClaFinding *finding = findings->pdata[i];

        said |= finding->effect == effect;
        finding->effect = MIN(finding->effect, effect);
    }
    if (said)
        return;
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    cla_document_add_finding(document, stopped ? CLA_SEVERITY_WARNING : CLA_SEVERITY_PROBLEM, "%s",
                             stopped ? _("Interrupted.") : message)
        ->effect = effect;
    cla_document_finish(document);
}

static GPtrArray *make_documents(const GPtrArray *runs, char *const *paths, const GError *fault,
                                 ClaDepth depth)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func((GDestroyNotify) cla_document_unref);

    for (guint i = 0; i < runs->len; i++) {
        g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(runs->pdata[i]);

        g_ptr_array_add(documents, cla_document_of(analysis, depth, paths[i]));
    }
    if (fault)
        add_fault(documents->pdata[runs->len - 1], fault);
    return documents;
}

static char *format_text(const GPtrArray *documents, const ClaOutputOptions *options)
{
    ClaVolume volume = options->verbose ? CLA_VOLUME_WHOLE : CLA_VOLUME_SCREEN;
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < documents->len; i++) {
        const ClaDocument *document = documents->pdata[i];
        g_autofree char *part =
            cla_screen_format(document, options->quiet ? CLA_VOLUME_QUIET : volume,
                              _("The rest does not fit a screen; “show --verbose” prints it all."));
        g_autofree char *name = documents->len > 1 ? cla_text_flat(document->path) : NULL;

        if (name && *part)
            g_string_append_printf(text, "%s==> %s <==\n", text->len ? "\n" : "", name);
        g_string_append(text, part);
    }
    return g_string_free(text, FALSE);
}

/* Takes @text. If one output is lost, the others at least are not. */
static void write_text(const char *path, char *text, ClaEffect *effect)
{
    g_autofree char *owned = text;
    g_autoptr(GError) error = NULL;

    if (cla_command_write(path, owned, &error))
        return;
    cla_command_fail(error);
    *effect = MAX(*effect, CLA_EFFECT_BROKE);
}

/* What scripts read is the same in every language. */
static void write_for_scripts(const ClaOutputOptions *options, const GPtrArray *runs,
                              char *const *paths, const GError *fault, ClaEffect *effect)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t own = uselocale(plain);
    g_autoptr(GPtrArray) documents = make_documents(runs, paths, fault, CLA_DEPTH_ANSWERS);
    char *junit = options->junit ? cla_junit_format(documents) : NULL;
    char *json = options->json ? cla_json_format_documents(documents) : NULL;

    uselocale(own);
    freelocale(plain);
    if (junit)
        write_text(options->junit, junit, effect);
    if (json)
        write_text("-", json, effect);
}

ClaExit cla_output_write(const ClaOutputOptions *options, const GPtrArray *runs, char *const *paths,
                         const GError *fault)
{
    g_autoptr(GPtrArray) documents = make_documents(
        runs, paths, fault, options->verbose ? CLA_DEPTH_DETAILS : CLA_DEPTH_RESULTS);
    const ClaAnalysis *first = ((const ClaDocument *) documents->pdata[0])->analysis;
    ClaEffect effect = CLA_EFFECT_NONE;

    for (guint i = 0; i < documents->len; i++)
        effect = MAX(effect, cla_document_get_effect(documents->pdata[i]));
    if (options->csv)
        write_text(options->csv, cla_csv_format(first), &effect);
    if (options->known_failures && first->run->ending != CLA_ENDING_FINISHED)
        cla_command_say(_("The run is unfinished, so %s is left as it was."),
                        options->known_failures);
    else if (options->known_failures)
        write_text(options->known_failures,
                   cla_known_failures_format(first->run->plan->known_failures,
                                             cla_analysis_get_all_rows(first)),
                   &effect);
    if (options->json || options->junit)
        write_for_scripts(options, runs, paths, fault, &effect);
    if (count_printed(options) == 0)
        write_text("-", format_text(documents, options), &effect);
    return cla_output_exit_status(effect);
}
