#include "engine/reduce/cvise.h"

#include "base/error.h"
#include "base/host-cores.h"
#include "base/json.h"
#include "base/secrets.h"
#include "base/text.h"
#include "engine/supervisor/process.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* In the folder. A version that has met the criterion is left there with that prefix. */
#define CODE_FILE "kernel.cl"
#define CRITERION_FILE "criterion.json"
#define PASSES_FILE "passes.json"
#define SCRIPT_FILE "experiment.sh"
#define FOUND_PREFIX "found-"

/* Left there once any version has failed to meet it. */
#define REJECTED_FILE "rejected"

/* If Clarena is killed, only cvise itself dies with it. So a shell waits for the channel on
 * descriptor 3 to close, and then ends the whole process group. */
#define WATCHED "(read -r line <&3; kill -s KILL 0) & exec \"$@\""

/* Each experiment has a compiler of its own, which may take a gigabyte. */
#define MAX_PARALLEL 4

/* The workers' own deadlines end an experiment long before this. */
#define EXPERIMENT_SECONDS "3600"

#define LAYOUT_SECONDS 30

/* An experiment costs up to a second, so the passes that remove much in few experiments come first,
 * and those that try every token, or only rename, are left out. Each is "pass" or "pass:argument".
 */
static const char *const first_passes[] = {
    "comments", "blank", "unifdef", "lines:0", "balanced:curly-inside", "lines:1", "lines:0", NULL};
static const char *const main_passes[] = {"lines:0",   "lines:1",
                                          "lines:2",   "balanced:curly-inside",
                                          "lines:10",  "balanced:parens-to-zero",
                                          "ternary:b", "ternary:c",
                                          NULL};
static const char *const no_passes[] = {NULL};
static const char *const layout_passes[] = {"indent:final", "blank", NULL};

typedef struct {
    const ClaCviseConfig *config;
    char *best;        /* the whole file; NULL until cvise has had one accepted */
    gsize smallest;    /* its size */
    gboolean accepted; /* any version, by the cvise that is running */
} Search;

char *cla_cvise_find(GError **error)
{
    char *program = g_find_program_in_path("cvise");

    if (!program)
        cla_fail(error, CLA_ERROR_FAULT,
                 _("Reducing needs the program cvise, which is not installed. On Debian and "
                   "Ubuntu: sudo apt install cvise"));
    return program;
}

static gboolean put(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, error);
}

static JsonArray *list_passes(const char *const *passes)
{
    JsonArray *list = json_array_new();

    for (; *passes; passes++) {
        g_auto(GStrv) parts = g_strsplit(*passes, ":", 2);
        JsonObject *pass = json_object_new();

        json_object_set_string_member(pass, "pass", parts[0]);
        if (parts[1])
            json_object_set_string_member(pass, "arg", parts[1]);
        json_array_add_object_element(list, pass);
    }
    return list;
}

/* cvise repeats the main passes for as long as they gain something. */
static char *format_passes(const char *const *first, const char *const *repeated)
{
    g_autoptr(JsonObject) groups = json_object_new();

    json_object_set_array_member(groups, "first", list_passes(first));
    json_object_set_array_member(groups, "main", list_passes(repeated));
    json_object_set_array_member(groups, "last", list_passes(no_passes));
    return cla_json_print(groups, TRUE);
}

gsize cla_cvise_measure(const char *source)
{
    gsize size = 0;

    for (; *source; source++)
        size += !g_ascii_isspace(*source);
    return size;
}

/* What cvise holds for its best may be half written when it is killed, so that is never read. */
static gboolean collect(Search *search, GError **error)
{
    const ClaCviseConfig *config = search->config;
    g_autoptr(GDir) listing = g_dir_open(config->folder, 0, error);
    gboolean changed = FALSE;

    if (!listing)
        return FALSE;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(config->folder, name, NULL);
        g_autofree char *source = NULL;

        if (!g_str_has_prefix(name, FOUND_PREFIX))
            continue;
        if (!g_file_get_contents(path, &source, NULL, error))
            return FALSE;
        g_unlink(path);
        search->accepted = TRUE;
        if (cla_cvise_measure(source) > search->smallest)
            continue;
        search->smallest = cla_cvise_measure(source);
        cla_text_take(&search->best, g_steal_pointer(&source));
        changed = TRUE;
    }
    return !changed || config->keep(search->best, config->data, error);
}

static ClaProcess *start(const ClaCviseConfig *config, GError **error)
{
    g_autofree char *parallel = g_strdup_printf("%u", MIN(cla_host_cores_count(), MAX_PARALLEL));
    g_auto(GStrv) environment = g_get_environ();

    /* The criterion is a file, so the experiments get its secrets in this way. */
    for (char **setting = config->criterion->plan->environment; *setting; setting++) {
        g_autofree char *whole = cla_secret_reveal(*setting);
        g_auto(GStrv) parts = g_strsplit(whole, "=", 2);

        if (cla_secret_is_named(whole))
            environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
    }
    /* What thousands of experiments compile is of no later use, and those that are killed leave
     * files.
     */
    environment = g_environ_setenv(environment, "XDG_CACHE_HOME", config->folder, TRUE);
    environment = g_environ_setenv(environment, "TMPDIR", config->folder, TRUE);
    environment = g_environ_setenv(environment, "PYTHONUTF8", "1", TRUE);
    return cla_process_start_program(
        (const char *[]){"/bin/sh", "-c", WATCHED, "sh", config->program, "--n", parallel, "--tidy",
                         "--skip-key-off", "--timeout", EXPERIMENT_SECONDS, "--pass-group-file",
                         PASSES_FILE, SCRIPT_FILE, CODE_FILE, NULL},
        environment, config->folder, error);
}

static gboolean run_passes(Search *search, const char *code, const char *passes, double seconds,
                           gboolean *finished, GError **error)
{
    const ClaCviseConfig *config = search->config;
    g_autofree char *rejected = g_build_filename(config->folder, REJECTED_FILE, NULL);
    g_autoptr(GTimer) timer = g_timer_new();
    gboolean sound = TRUE;
    guint64 printed = 0;
    int signal = 0;
    int status = 0;

    *finished = search->accepted = FALSE;
    g_unlink(rejected);
    if (!put(config->folder, CODE_FILE, code, error) ||
        !put(config->folder, PASSES_FILE, passes, error))
        return FALSE;

    ClaProcess *process = start(config, error);
    if (!process)
        return FALSE;
    while (sound && !*finished && g_timer_elapsed(timer, NULL) < seconds &&
           !g_cancellable_is_cancelled(config->cancellable)) {
        g_free(cla_process_receive(process));
        *finished = cla_process_has_ended(process, &signal, &status);
        sound = collect(search, error);
    }

    g_autofree char *output = g_strchomp(cla_process_take_output(process, &printed));
    cla_process_free(process);
    g_debug("cvise said: %s", output);
    /* If the code that it starts from is rejected, cvise exits with 0 up to 2.12, and later with 1.
     */
    if (!search->accepted && g_file_test(rejected, G_FILE_TEST_EXISTS))
        return sound;
    if (sound && *finished && status != 0)
        return cla_fail(error, CLA_ERROR_FAULT, _("cvise failed. It said: “%s”"),
                        strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output);
    return sound;
}

static gboolean shrink(Search *search, const char *code, gboolean *finished, GError **error)
{
    const ClaCviseConfig *config = search->config;
    g_autofree char *shrinking = format_passes(first_passes, main_passes);
    g_autofree char *layout = format_passes(layout_passes, no_passes);
    gboolean laid_out = FALSE;

    if (!run_passes(search, code, shrinking, config->seconds, finished, error))
        return FALSE;
    if (*finished && !search->best)
        return cla_fail(error, CLA_ERROR_FAULT,
                        _("The failure did not come again under cvise. One that comes and goes "
                          "cannot be reduced."));
    if (!search->best || g_cancellable_is_cancelled(config->cancellable))
        return TRUE;
    return run_passes(search, search->best + strlen(config->criterion->header), layout,
                      LAYOUT_SECONDS, &laid_out, error);
}

gboolean cla_cvise_run(const ClaCviseConfig *config, const char *code, gboolean *finished,
                       GError **error)
{
    g_return_val_if_fail(config != NULL && code != NULL && finished != NULL, FALSE);

    g_autofree char *criterion = cla_record_to_line("criterion", config->criterion);
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\nexec %s %s\n", config->experiment, config->folder);
    Search search = {config, .smallest = G_MAXSIZE};

    if (!put(config->folder, CRITERION_FILE, criterion, error) ||
        !put(config->folder, SCRIPT_FILE, script, error))
        return FALSE;

    gboolean sound = shrink(&search, code, finished, error);
    g_free(search.best);
    return sound;
}

static ClaCriterion *read_criterion(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, CRITERION_FILE, NULL);
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!g_file_get_contents(path, &text, &length, error))
        return NULL;

    g_autoptr(JsonObject) object = cla_json_parse(text, length, error);
    return object ? cla_record_from_json(&cla_criterion_type, object, error) : NULL;
}

gboolean cla_cvise_judge(const char *folder, GError **error)
{
    g_return_val_if_fail(folder != NULL, FALSE);

    g_autoptr(ClaCriterion) criterion = read_criterion(folder, error);
    g_autofree char *code = NULL;

    if (!criterion || !g_file_get_contents(CODE_FILE, &code, NULL, error))
        return FALSE;

    g_autofree char *source = g_strconcat(criterion->header, code, NULL);
    g_autofree char *name = g_strdup_printf("experiment-%d.cl", getpid());
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *found = g_strconcat(folder, "/" FOUND_PREFIX, name, NULL);

    if (!put(folder, name, source, error))
        return FALSE;
    if (cla_criterion_is_met(criterion, path, NULL))
        return g_rename(path, found) == 0;
    g_unlink(path);
    put(folder, REJECTED_FILE, "", NULL);
    return FALSE;
}
