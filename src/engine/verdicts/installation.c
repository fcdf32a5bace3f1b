#include "engine/verdicts/installation.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/supervisor/process.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE (10 * G_USEC_PER_SEC)
#define MOST_SETTINGS_MIB 16

static char *find_folder(const char *variable)
{
    if (g_str_equal(variable, "XDG_CONFIG_HOME"))
        return g_strdup(g_get_user_config_dir());
    if (g_str_equal(variable, "XDG_DATA_HOME"))
        return g_strdup(g_get_user_data_dir());
    if (!g_str_equal(variable, "PYTHON"))
        return g_strdup(g_getenv(variable));

    g_autofree char *python = g_find_program_in_path("python3");
    return python ? g_canonicalize_filename("../..", python) : NULL;
}

/* NULL if the variable that @pattern begins with is not set. */
static char *resolve(const char *pattern)
{
    if (*pattern != '$')
        return g_strdup(pattern);

    g_autofree char *variable = g_strndup(pattern + 1, strcspn(pattern + 1, "/"));
    g_autofree char *folder = find_folder(variable);
    return folder ? g_strconcat(folder, pattern + 1 + strlen(variable), NULL) : NULL;
}

char *cla_installation_find_file(const char *patterns)
{
    g_auto(GStrv) list = g_strsplit(patterns, ";", -1);
    char *file = NULL;

    for (char **pattern = list; *pattern; pattern++) {
        g_autofree char *whole = resolve(*pattern);
        glob_t found = {0};

        if (whole && glob(whole, GLOB_BRACE, NULL, &found) == 0)
            cla_text_set(&file, found.gl_pathv[found.gl_pathc - 1]);
        globfree(&found);
    }
    return file;
}

static char *ask(const char *command, GCancellable *cancellable)
{
    g_auto(GStrv) arguments = g_strsplit(command, " ", -1);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    ClaProcess *process =
        cla_process_start_program((const char *const *) arguments, environment, NULL, NULL);
    gint64 end = g_get_monotonic_time() + PATIENCE;
    guint64 total = 0;
    int signal = 0;
    int status = 0;

    if (!process)
        return NULL;
    while (!cla_process_has_ended(process, &signal, &status) && g_get_monotonic_time() < end &&
           !g_cancellable_is_cancelled(cancellable))
        g_free(cla_process_receive(process));

    char *said = cla_process_take_output(process, &total);
    cla_process_free(process);
    return said;
}

/* What the first of its commands says that can be started, or else the true name of its file. */
static char *identify(const ClaDemands *demands, GCancellable *cancellable)
{
    g_auto(GStrv) commands = g_strsplit(cla_demands_get(demands, "commands"), ";", -1);
    g_autofree char *file = cla_installation_find_file(cla_demands_get(demands, "files"));
    char *said = NULL;

    for (char **command = commands; *command && !said; command++)
        said = ask(*command, cancellable);
    return said || !file ? said : realpath(file, NULL);
}

static char *find_version(const ClaDemands *demands, const char *said)
{
    g_auto(GStrv) parts =
        g_regex_split_simple(cla_demands_get(demands, "version"), said, G_REGEX_RAW, 0);

    return g_strv_length(parts) > 1 ? cla_text_line(parts[1]) : NULL;
}

static gboolean has_flatpak(const ClaDemands *demands)
{
    const char *id = cla_demands_get(demands, "flatpak");
    g_autofree char *patterns =
        g_strdup_printf("/var/lib/flatpak/app/%s;$XDG_DATA_HOME/flatpak/app/%s", id, id);
    g_autofree char *folder = *id ? cla_installation_find_file(patterns) : NULL;

    return folder != NULL;
}

/* Takes @text, which may be NULL. */
static const char *keep(const ClaInstallation *installation, char *text)
{
    g_ptr_array_add(installation->texts, text);
    return text ? text : "";
}

static char *read_settings(const char *path)
{
    gsize length = 0;

    return path ? cla_file_read(path, MOST_SETTINGS_MIB, &length, NULL) : NULL;
}

ClaInstallation *cla_installation_find(const ClaDemands *demands, GCancellable *cancellable)
{
    ClaInstallation found = {.texts = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *defaults = cla_installation_find_file(cla_demands_get(demands, "defaults"));
    const char *settings = cla_demands_get(demands, "settings");
    char *file = cla_installation_find_file(settings);
    char *said = identify(demands, cancellable);

    found.presence = said                   ? CLA_PRESENCE_NATIVE
                     : has_flatpak(demands) ? CLA_PRESENCE_FLATPAK
                                            : CLA_PRESENCE_NONE;
    found.said = keep(&found, said);
    found.version = keep(&found, find_version(demands, found.said));
    found.settings_file = keep(&found, file ? file : resolve(settings));
    found.settings = keep(&found, read_settings(file));
    found.defaults = keep(&found, read_settings(defaults));
    return g_memdup2(&found, sizeof found);
}

void cla_installation_free(ClaInstallation *installation)
{
    g_ptr_array_unref(installation->texts);
    g_free(installation);
}
