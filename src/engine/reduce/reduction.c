#include "engine/reduce/reduction.h"

#include "analysis/fold.h"
#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "engine/reduce/choice.h"
#include "engine/reduce/cvise.h"
#include "engine/reduce/kernel-parts.h"
#include "engine/scratch.h"
#include "formats/kernel/files.h"
#include "formats/kernel/header.h"
#include "formats/kernel/load.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Many versions loop for ever. Unless the user says otherwise, a stage of an experiment gets so
 * many times what the reference took for the whole kernel; and at least so long, or less where the
 * experiments that count all have to wait for it. */
#define PATIENCE_FACTOR 4
#define LEAST_PATIENCE 10
#define LEAST_PATIENCE_FOR_HANG 3

#define PROGRESS_SECONDS 5

typedef struct {
    const ClaReductionConfig *config;
    GTimer *timer;
    const char *cvise;
    const char *scratch;
    const char *result; /* its path */
    ClaCriterion *criterion;
    double said; /* when progress last was, and of what size */
    gsize said_size;
    gsize whole_size;
    guint lines; /* of the result, or 0 until there is one */
} Reduction;

G_GNUC_PRINTF(2, 3) static void say(const Reduction *reduction, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    reduction->config->say(message);
}

static guint count_lines(const char *source)
{
    guint lines = 0;

    for (; *source; source++)
        lines += *source == '\n' || !source[1];
    return lines;
}

static gboolean is_there(const char *path)
{
    GStatBuf status;

    return g_lstat(path, &status) == 0;
}

/* Gives a number to whatever is at @path, unless that holds just the @size bytes of @contents. */
static gboolean set_aside(const Reduction *reduction, const char *path, gconstpointer contents,
                          gsize size, GError **error)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    int stem = (int) (strlen(path) - (g_str_has_suffix(path, ".cl") ? strlen(".cl") : 0));
    g_autofree char *aside = g_strdup(path);

    if (!is_there(path) || (file && size > 0 && g_mapped_file_get_length(file) == size &&
                            memcmp(g_mapped_file_get_contents(file), contents, size) == 0))
        return TRUE;
    for (guint number = 1; is_there(aside); number++)
        cla_text_take(&aside, g_strdup_printf("%.*s-%u%s", stem, path, number, path + stem));
    if (g_rename(path, aside) != 0)
        return cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), aside, g_strerror(errno));
    say(reduction, _("The earlier %s is kept as %s"), path, aside);
    return TRUE;
}

static gboolean save_data(const Reduction *reduction, const ClaKernelParts *parts, GError **error)
{
    GHashTableIter iter;
    gpointer name = NULL;
    gpointer contents = NULL;

    g_hash_table_iter_init(&iter, parts->files);
    while (g_hash_table_iter_next(&iter, &name, &contents)) {
        g_autofree char *path = g_build_filename(reduction->config->folder, name, NULL);

        if (!set_aside(reduction, path, g_bytes_get_data(contents, NULL),
                       g_bytes_get_size(contents), error))
            return FALSE;
    }
    return cla_kernel_parts_save_files(parts, reduction->config->folder, error);
}

static gboolean save_result(Reduction *reduction, const char *source, GError **error)
{
    if (reduction->lines == 0 &&
        !set_aside(reduction, reduction->result, source, strlen(source), error))
        return FALSE;
    reduction->lines = count_lines(source);
    return g_file_set_contents_full(reduction->result, source, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0666, error);
}

static gboolean keep(const char *source, gpointer data, GError **error)
{
    Reduction *reduction = data;
    double now = g_timer_elapsed(reduction->timer, NULL);
    g_autofree char *time = cla_text_duration(now);
    gsize size = cla_cvise_measure(source);

    if (now > reduction->said + PROGRESS_SECONDS && size != reduction->said_size) {
        say(reduction,
            ngettext("%zu character is left after %s", "%zu characters are left after %s", size),
            size, time);
        reduction->said = now;
        reduction->said_size = size;
    }
    /* An earlier result keeps its name until there is something to show. */
    if (reduction->lines == 0 && size >= reduction->whole_size && is_there(reduction->result))
        return TRUE;
    return save_result(reduction, source, error);
}

/* The criterion with the deadlines of an experiment. The reference took @seconds. */
static ClaCriterion *hurry(const ClaCriterion *criterion, const ClaAttempt *failure, double seconds)
{
    ClaCriterion *hurried = cla_record_copy(criterion);
    double least = failure->status == CLA_STATUS_TIMEOUT ? LEAST_PATIENCE_FOR_HANG : LEAST_PATIENCE;

    cla_secrets_hide(hurried->plan->environment);
    if (hurried->plan->timeout == 0)
        hurried->plan->timeout = MAX(least, ceil(PATIENCE_FACTOR * seconds));
    return hurried;
}

/* Settles the rest of the criterion for the @source that the reduction starts from. Returns that
 * for the experiments. */
static ClaCriterion *prepare_experiments(Reduction *reduction, const ClaAttempt *failure,
                                         const char *source, GError **error)
{
    GCancellable *cancellable = reduction->config->cancellable;
    ClaCriterion *criterion = reduction->criterion;
    g_autofree char *path = g_build_filename(reduction->scratch, "whole.cl", NULL);
    double seconds = 0;

    if (!g_file_set_contents(path, source, -1, error))
        return NULL;
    /* No version will be in a cache, so neither may this one be as it is timed. */
    criterion->plan->no_cache = TRUE;
    if (!cla_choose_reference(criterion, path, failure, &seconds, cancellable, error))
        return NULL;
    criterion->plan->no_cache = FALSE;
    say(reduction,
        *criterion->guard ? _("It passes on %s, which is the reference, and under Oclgrind.")
                          : _("It passes on %s, which is the reference."),
        criterion->reference);

    g_autoptr(ClaCriterion) hurried = hurry(criterion, failure, seconds);
    if (*criterion->guard || cla_criterion_is_met(hurried, path, cancellable))
        return g_steal_pointer(&hurried);
    if (!g_cancellable_set_error_if_cancelled(cancellable, error))
        cla_fail(error, CLA_ERROR_INPUT,
                 _("Alone, the test did not fail in the same way again. A failure that needs other "
                   "tests, or comes by chance, cannot be reduced."));
    return NULL;
}

static gboolean shrink(Reduction *reduction, const ClaAttempt *failure, const ClaKernelParts *parts,
                       GError **error)
{
    const ClaReductionConfig *config = reduction->config;
    g_autofree char *source = g_strconcat(parts->header, parts->code, NULL);
    gboolean finished = FALSE;

    cla_text_set(&reduction->criterion->header, parts->header);
    if (!cla_kernel_parts_save_files(parts, reduction->scratch, error))
        return FALSE;

    g_autoptr(ClaCriterion) hurried = prepare_experiments(reduction, failure, source, error);
    reduction->whole_size = cla_cvise_measure(source);
    if (!hurried || !save_data(reduction, parts, error) || !keep(source, reduction, error))
        return FALSE;

    ClaCviseConfig cvise = {reduction->cvise,
                            hurried,
                            reduction->scratch,
                            config->experiment,
                            config->budget - g_timer_elapsed(reduction->timer, NULL),
                            config->cancellable,
                            keep,
                            reduction};
    gboolean sound = cla_cvise_run(&cvise, parts->code, &finished, error);

    if (reduction->lines == 0 &&
        (!sound || g_cancellable_set_error_if_cancelled(config->cancellable, error) ||
         !save_result(reduction, source, error)))
        return FALSE;
    if (sound && !finished && !g_cancellable_is_cancelled(config->cancellable))
        say(reduction, "%s", _("The budget ran out, so it may shrink further."));
    say(reduction, ngettext("%s has %u line, of %u.", "%s has %u lines, of %u.", reduction->lines),
        reduction->result, reduction->lines, count_lines(source));
    return sound;
}

/* With the full deadlines, so that what is only slow does not count as hung. */
static ClaRun *check_result(const Reduction *reduction, GError **error)
{
    const ClaCriterion *criterion = reduction->criterion;
    const char *contexts[] = {criterion->context, criterion->reference, criterion->guard, NULL};
    g_autoptr(ClaRun) run = cla_criterion_run(criterion, reduction->result, contexts,
                                              reduction->config->cancellable, error);

    if (!run)
        return NULL;

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    if (cla_criterion_is_shown(criterion, rows))
        return g_steal_pointer(&run);
    cla_fail(error, CLA_ERROR_FAULT,
             _("In a last check, %s did not show the failure, so there is no report. It may come "
               "by chance, or a hang may be only slowness; --timeout sets how long an experiment "
               "waits."),
             reduction->result);
    return NULL;
}

/* A crash in making the kernel's object counts as the build's, and needs the test that names it. */
static gboolean needs_launch(const ClaAttempt *failure)
{
    return failure->stage != CLA_STAGE_BUILD ||
           cla_calls_find_last(failure->calls, CLA_CALL_KERNEL);
}

/* The result holds what was written into @original and the data of its test with that @number, so
 * a report has to list them. */
static void note_origins(ClaKernelFile *result, const ClaKernelFile *original, gint64 number)
{
    g_autofree char *source = cla_text_from_bytes(original->source);
    g_autofree char *folder = cla_text_from_bytes(original->folder);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(source, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();

    if (header && *result->tests && number < header->tests->len)
        g_ptr_array_add(tests, header->tests->pdata[number]);

    g_auto(GStrv) data = cla_kernel_files_list_data(tests, folder);
    for (char **path = original->paths; *path; path++)
        cla_text_append(&result->paths, *path);
    for (char **path = data; *path; path++)
        cla_text_append(&result->paths, *path);
}

static ClaRun *reduce_file(Reduction *reduction, const ClaKernelFile *file, GError **error)
{
    const ClaReductionConfig *config = reduction->config;
    g_autoptr(ClaAttempt) failure =
        cla_choose_failure(reduction->criterion, config->path, config->cancellable, error);

    if (!failure)
        return NULL;
    say(reduction, "%s, %s: %s%s%s. %s", failure->context, cla_job_label_case(failure->job),
        cla_status_label(failure->status), failure->stage ? _(" in ") : "",
        cla_stage_names[failure->stage], failure->detail);

    g_autoptr(ClaKernelParts) parts =
        cla_kernel_parts_new(file, failure->job, needs_launch(failure), error);
    /* The header has them now. */
    cla_text_set(&reduction->criterion->plan->build_options, "");
    reduction->criterion->plan->tolerance = 0;
    if (!parts || !shrink(reduction, failure, parts, error))
        return NULL;

    ClaRun *run = check_result(reduction, error);
    if (run)
        note_origins(run->plan->kernel_files->pdata[0], file, failure->job->test);
    return run;
}

static gboolean check_inputs_spared(const ClaPlan *plan, const char *result, GError **error)
{
    g_auto(GStrv) inputs = cla_kernel_files_list(plan);
    g_autofree char *target = realpath(result, NULL);

    for (char **input = inputs; target && *input; input++) {
        g_autofree char *real = realpath(*input, NULL);

        if (g_strcmp0(real, target) == 0)
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("%s is named twice, or a kernel needs it, and writing it would "
                              "destroy what it holds"),
                            result);
    }
    return TRUE;
}

static gboolean load(ClaPlan *plan, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return cla_fail(error, CLA_ERROR_INPUT, _("%s is a folder; name one kernel in it"), path);
    if (!cla_kernel_files_load(plan, (char *[]){(char *) path, NULL}, error))
        return FALSE;
    if (g_bytes_get_size(((const ClaKernelFile *) plan->kernel_files->pdata[0])->module) > 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s is SPIR-V, and only source code can be reduced"), path);
    return TRUE;
}

ClaRun *cla_reduce(const ClaReductionConfig *config, GError **error)
{
    g_return_val_if_fail(config != NULL, NULL);

    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(ClaPlan) loaded = cla_record_copy(config->plan);
    g_autofree char *result = g_build_filename(config->folder, CLA_REDUCED_FILE, NULL);

    if (!load(loaded, config->path, error) || !check_inputs_spared(loaded, result, error))
        return NULL;

    g_autofree char *cvise = cla_cvise_find(error);
    g_autoptr(ClaScratch) scratch = cvise ? cla_scratch_new(error) : NULL;

    if (!scratch)
        return NULL;

    g_autoptr(ClaCriterion) criterion =
        cla_choose_context(config->plan, config->icd_paths, config->cancellable, error);
    if (!criterion)
        return NULL;

    Reduction reduction = {config, timer, cvise, scratch->path, result, .criterion = criterion};
    return reduce_file(&reduction, loaded->kernel_files->pdata[0], error);
}
