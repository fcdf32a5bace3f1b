#include "engine/profile.h"

#include "core/error.h"
#include "core/text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#define RESOURCE_FOLDER "/io/github/clarena/profiles/"
#define HEADER "profile"

/* Parents that go on for longer go round in a circle. */
#define MAX_PARENTS 16

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *) a, *(char *const *) b);
}

GStrv cla_profile_list(void)
{
    GStrv names =
        g_resources_enumerate_children(RESOURCE_FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    for (char **name = names; *name; name++)
        *strrchr(*name, '.') = '\0';
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}

static GKeyFile *load(const char *name)
{
    g_autofree char *path = g_strconcat(RESOURCE_FOLDER, name, ".ini", NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GKeyFile *file = g_key_file_new();

    if (text)
        g_key_file_load_from_bytes(file, text, G_KEY_FILE_NONE, NULL);
    return file;
}

char *cla_profile_read(const char *name, const char *key)
{
    g_autoptr(GKeyFile) file = load(name);

    return g_key_file_get_value(file, HEADER, key, NULL);
}

gboolean cla_profile_check(const char *name, GError **error)
{
    g_auto(GStrv) names = cla_profile_list();
    g_autofree char *list = g_strjoinv(", ", names);

    return cla_text_listed(names, name) ||
           cla_fail(error, CLA_ERROR_INPUT, _("Unknown profile “%s”. Valid here: %s"), name, list);
}

gboolean cla_profile_has(const char *name, const char *key, const char *item)
{
    g_autoptr(GKeyFile) file = load(name);
    g_auto(GStrv) items = g_key_file_get_string_list(file, HEADER, key, NULL, NULL);

    return items && cla_text_listed(items, item);
}

GStrv cla_profile_chain(const char *first)
{
    GStrv chain = NULL;
    g_autofree char *name = g_strdup(first);

    for (; name && !(chain && cla_text_listed(chain, name));
         cla_text_take(&name, cla_profile_read(name, "next")))
        cla_text_append(&chain, name);
    return chain;
}

static void copy_group(GKeyFile *file, const char *group, GTree *settings)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);

    for (char **key = keys; key && *key; key++)
        g_tree_insert(settings, g_strdup(*key), g_key_file_get_value(file, group, *key, NULL));
}

/* Later settings win: a profile's over its parent's, and a narrower group's over a wider one's. */
static void gather(const char *name, const ClaJob *job, GTree *settings, guint depth)
{
    g_autoptr(GKeyFile) file = load(name);
    g_autofree char *parent = g_key_file_get_value(file, HEADER, "parent", NULL);
    g_autofree char *family = g_strndup(job->benchmark, strcspn(job->benchmark, "."));
    const char *scopes[] = {"all", family, job->benchmark};

    if (parent && depth < MAX_PARENTS)
        gather(parent, job, settings, depth + 1);
    for (guint i = 0; i < G_N_ELEMENTS(scopes); i++) {
        g_autofree char *narrower =
            g_strjoin(" ", scopes[i], cla_precision_names[job->precision], NULL);

        copy_group(file, scopes[i], settings);
        copy_group(file, narrower, settings);
    }
}

static gboolean add_setting(gpointer key, gpointer value, gpointer data)
{
    ClaJob *job = data;
    g_autofree char *parameter = g_strjoin("=", key, value, NULL);

    if (g_str_equal(key, "variant"))
        cla_text_set(&job->variant, value);
    else
        cla_text_append(&job->parameters, parameter);
    return FALSE;
}

void cla_profile_apply(const char *name, ClaJob *job)
{
    g_autoptr(GTree) settings =
        g_tree_new_full((GCompareDataFunc) (void (*)(void)) strcmp, NULL, g_free, g_free);

    gather(name, job, settings, 0);
    cla_text_set(&job->profile, name);
    g_tree_foreach(settings, add_setting, job);
}
