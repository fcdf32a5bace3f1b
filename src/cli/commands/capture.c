#include "base/error.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "capture/journal.h"
#include "cli/command.h"
#include "cli/commands/child.h"
#include "cli/print/capture-text.h"
#include "engine/program/layer.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>

#define ACCOUNT "capture.txt"
#define DEFAULT_BUDGET "1GiB"

/* These make libraries build from source, and not load the binaries of an earlier run. */
static const struct {
    const char *name;
    const char *value; /* or NULL to unset it */
} cache_switches[] = {
    {"PYOPENCL_NO_CACHE", "1"},
    {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
    {"VIENNACL_CACHE_PATH", NULL},
};

static gboolean parse_budget(const char *text, gint64 *budget, GError **error)
{
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gint64));
    gboolean in_bytes = FALSE;

    if (!cla_typed_sizes("--budget", text, sizes, &in_bytes, error))
        return FALSE;
    *budget = g_array_index(sizes, gint64, 0);
    return sizes->len == 1 ||
           cla_fail(error, CLA_ERROR_INPUT, _("--budget takes one size, not “%s”"), text);
}

/* Makes @folder and a journal in it, and returns the absolute path of that. */
static char *start_journal(const char *folder, gint64 budget, GError **error)
{
    g_autofree char *real = g_mkdir_with_parents(folder, 0777) == 0 ? realpath(folder, NULL) : NULL;
    g_autofree char *path = real ? g_build_filename(real, ".journal-XXXXXX", NULL) : NULL;
    int fd = path ? g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0666) : -1;

    if (fd >= 0 && dprintf(fd, CLA_JOURNAL_BUDGET, (long long) budget, (long long) budget) > 0) {
        g_close(fd, NULL);
        return g_steal_pointer(&path);
    }
    cla_fail(error, CLA_ERROR_INPUT, _("Cannot write into the folder %s: %s"), folder,
             g_strerror(errno));
    if (fd >= 0) {
        g_close(fd, NULL);
        g_unlink(path);
    }
    return NULL;
}

static GStrv make_environment(const char *recorder, const char *journal)
{
    GStrv environment = cla_layer_add(g_get_environ(), recorder);

    environment = g_environ_setenv(environment, CLA_JOURNAL_VARIABLE, journal, TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(cache_switches); i++) {
        const char *name = cache_switches[i].name;
        const char *value = cache_switches[i].value;

        environment = value ? g_environ_setenv(environment, name, value, TRUE)
                            : g_environ_unsetenv(environment, name);
    }
    return environment;
}

/* Returns its text, or NULL. Processes that outlive the command record nothing after this. */
static char *end_journal(const char *path, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".draft", NULL);
    char *text = NULL;

    g_file_get_contents(path, &text, NULL, error);
    g_unlink(path);
    g_unlink(draft);
    return text;
}

static void append_account(const char *folder, const char *program, const char *account)
{
    g_autofree char *path = g_build_filename(folder, ACCOUNT, NULL);
    g_autofree char *name = cla_text_flat(program);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F %T");
    int fd = g_open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);

    if (fd < 0 || dprintf(fd, "%s  %s\n%s\n", time, name, account) < 0)
        cla_command_say(_("Cannot write %s: %s"), path, g_strerror(errno));
    if (fd >= 0)
        g_close(fd, NULL);
}

static int capture(char **command, const char *folder, const char *recorder, const char *journal,
                   gboolean hints)
{
    g_auto(GStrv) environment = make_environment(recorder, journal);
    g_autoptr(GError) error = NULL;
    gboolean started = FALSE;
    int status = cla_child_run(command, environment, &started);
    g_autofree char *events = end_journal(journal, &error);

    if (started && error)
        cla_command_fail(error);
    if (!started || error)
        return status;

    gboolean saw_opencl = FALSE;
    g_autofree char *account = cla_capture_text(events, folder, hints, &saw_opencl);

    fputs(account, stderr);
    if (saw_opencl)
        append_account(folder, *command, account);
    return status;
}

static ClaExit run_command(char ***arguments)
{
    g_autofree char *folder = NULL;
    g_autofree char *budget_text = NULL;
    gboolean hints = TRUE;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_("Add the launches to this folder"), "DIR"},
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &budget_text,
         N_("Write at most this much; by default, 1GiB"), "SIZE"},
        /* For the window, which has a button for what comes next. */
        {"no-hint", 0, G_OPTION_FLAG_HIDDEN | G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &hints, "",
         NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    gint64 budget = 0;

    if (!cla_command_parse(arguments, entries,
                           N_("Runs COMMAND, and records the first launch of each of its OpenCL "
                              "kernels and configurations, for check --kernel and run --kernel."),
                           "-- COMMAND [ARGUMENT…]", 1, G_MAXUINT, &error) ||
        !parse_budget(budget_text ? budget_text : DEFAULT_BUDGET, &budget, &error))
        return cla_command_fail(error);
    if (!folder || !*folder) {
        cla_fail(&error, CLA_ERROR_INPUT, _("%s is missing; see %s --help"), "--out DIR",
                 g_get_prgname());
        return cla_command_fail(error);
    }

    g_autofree char *recorder = cla_layer_find(&error);
    g_autofree char *journal = recorder ? start_journal(folder, budget, &error) : NULL;

    if (!journal)
        return cla_command_fail(error);
    return (ClaExit) capture(*arguments, folder, recorder, journal, hints);
}

const ClaCommand cla_command_capture = {"capture", run_command,
                                        N_("Record the kernels that another program launches")};
