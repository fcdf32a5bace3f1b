#include "kinds/try/workload.h"

#include "base/error.h"
#include "base/file-lock.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define ADDRESS(name) &cla_workload_##name,
static const ClaWorkload *const workloads[] = {CLA_WORKLOADS(ADDRESS)};

/* With these unset, programs and drivers keep their settings and caches under HOME. */
static const char *const folder_variables[] = {"XDG_CONFIG_HOME", "XDG_CACHE_HOME",
                                               "XDG_DATA_HOME"};

const ClaWorkload *cla_workload_find(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(workloads) + 1] = {NULL};

    for (guint i = 0; i < G_N_ELEMENTS(workloads); i++) {
        if (g_ascii_strcasecmp(name, workloads[i]->name) == 0)
            return workloads[i];
        names[i] = workloads[i]->name;
    }

    g_autofree char *list = g_strjoinv(", ", (char **) names);
    cla_fail(error, CLA_ERROR_INPUT, _("--program takes one of %s, not “%s”"), list, name);
    return NULL;
}

char *cla_workload_path(const ClaWorkload *workload, const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "clarena", "workloads", workload->name, name,
                            NULL);
}

int cla_workload_prepare(const ClaWorkload *workload, GError **error)
{
    g_autofree char *folder = cla_workload_path(workload, NULL);
    g_autofree char *lock = cla_workload_path(workload, "lock");
    int fd = g_mkdir_with_parents(folder, 0700) == 0
                 ? open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                 : -1;

    if (fd < 0)
        cla_fail(error, CLA_ERROR_FAULT, _("Cannot write into the folder %s: %s"), folder,
                 g_strerror(errno));
    else if (!cla_file_lock_take(fd))
        cla_fail(error, CLA_ERROR_FAULT, _("Another Clarena is trying %s."), workload->name);
    else if (!workload->write_inputs || workload->write_inputs(folder, error))
        return fd;
    else
        g_prefix_error(error, "%s: ", workload->name);
    if (fd >= 0)
        close(fd);
    return -1;
}

GStrv cla_workload_list_words(const ClaWorkload *workload, const ClaContext *context,
                              const char *home)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *folder = cla_workload_path(workload, NULL);
    g_autofree char *name = cla_text_slug(home);
    g_autofree char *setting = g_strdup_printf("HOME=%s/home-%s", folder, name);

    g_strv_builder_add_many(words, "env", "-C", folder, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(folder_variables); i++)
        if (g_getenv(folder_variables[i]))
            g_strv_builder_add_many(words, "-u", folder_variables[i], NULL);
    g_strv_builder_add_many(words, setting, "LC_ALL=C", workload->executable, NULL);
    workload->add_arguments(words, context);
    return g_strv_builder_end(words);
}

/* The last group of the first match; or NULL. */
static char *search(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    return g_match_info_fetch(match, g_match_info_get_match_count(match) - 1);
}

double cla_workload_read_seconds(const ClaWorkload *workload, const char *printed)
{
    g_autofree char *text = search(workload->figure, printed);
    double figure = text ? g_ascii_strtod(text, NULL) : 0;

    return figure > 0 && workload->work > 0 ? workload->work / figure : figure;
}

char *cla_workload_find_complaint(const ClaWorkload *workload, const char *printed)
{
    return workload->complaint ? search(workload->complaint, printed) : NULL;
}

gboolean cla_workload_write(const char *folder, const char *name, const GString *contents,
                            GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return g_file_set_contents_full(path, contents->str, (gssize) contents->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}
