#include "engine/profiles/profile.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#define RESOURCE_FOLDER "/io/github/clarena/profiles/"
#define EXTENSION ".ini"

/* Parents that go on for longer go round in a circle. */
#define MAX_PARENTS 16

/* The GKeyFile of each profile that has been read, so that a run keeps to what was checked. */
static GHashTable *files;
G_LOCK_DEFINE_STATIC(files);

static gpointer find_names(G_GNUC_UNUSED gpointer data)
{
    g_auto(GStrv) children =
        g_resources_enumerate_children(RESOURCE_FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GStrv names = g_new0(char *, 1);

    /* A folder that overlays ours may hold other files too. */
    for (char **child = children; *child; child++) {
        if (!g_str_has_suffix(*child, EXTENSION))
            continue;
        *strrchr(*child, '.') = '\0';
        cla_text_append(&names, *child);
    }
    cla_text_sort(names);
    return names;
}

GStrv cla_profile_list(void)
{
    static GOnce names = G_ONCE_INIT;

    return g_strdupv(g_once(&names, find_names, NULL));
}

static gboolean parse(GKeyFile *file, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat(RESOURCE_FOLDER, name, EXTENSION, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

    if (!bytes)
        return FALSE;

    g_autofree char *text =
        cla_file_to_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);

    if (!text)
        return FALSE;
    cla_file_plain_spaces(&text);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    /* GKeyFile would count the spaces at the end of a line as part of the value. */
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    cla_text_take(&text, g_strjoinv("\n", lines));
    return g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, error);
}

GKeyFile *cla_profile_reload(const char *name, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (!parse(file, name, error))
        return NULL;
    G_LOCK(files);
    if (!files)
        files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                      (GDestroyNotify) g_key_file_unref);
    g_hash_table_insert(files, g_strdup(name), g_key_file_ref(file));
    G_UNLOCK(files);
    return g_steal_pointer(&file);
}

/* One that cannot be read is empty. */
static GKeyFile *load(const char *name)
{
    G_LOCK(files);
    GKeyFile *file = files ? g_hash_table_lookup(files, name) : NULL;
    if (file)
        g_key_file_ref(file);
    G_UNLOCK(files);

    if (!file)
        file = cla_profile_reload(name, NULL);
    return file ? file : g_key_file_new();
}

char *cla_profile_read(const char *name, const char *key)
{
    g_autoptr(GKeyFile) file = load(name);

    return g_key_file_get_value(file, CLA_PROFILE_HEADER, key, NULL);
}

gboolean cla_profile_check(const char *name, GError **error)
{
    g_auto(GStrv) names = cla_profile_list();
    g_autofree char *list = g_strjoinv(", ", names);

    return cla_text_listed(names, name) ||
           cla_fail(error, CLA_ERROR_INPUT, _("Unknown profile “%s”. Valid here: %s"), name, list);
}

GStrv cla_profile_split(const char *value)
{
    g_auto(GStrv) parts = g_strsplit(value, ";", -1);
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();

    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(items, *part);
    return g_strv_builder_end(items);
}

gboolean cla_profile_has(const char *name, const char *key, const char *item)
{
    g_autofree char *value = cla_profile_read(name, key);
    g_auto(GStrv) items = cla_profile_split(value ? value : "");

    return cla_text_listed(items, item);
}

GStrv cla_profile_chain(const char *first, const char *key)
{
    GStrv chain = NULL;
    g_autofree char *name = g_strdup(first);

    for (; name && !(chain && cla_text_listed(chain, name));
         cla_text_take(&name, cla_profile_read(name, key)))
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
    g_autofree char *parent = g_key_file_get_value(file, CLA_PROFILE_HEADER, "parent", NULL);
    const char *benchmark = cla_job_profiled_as(job);
    g_autofree char *family = g_strndup(benchmark, strcspn(benchmark, "."));
    const char *scopes[] = {"all", family, benchmark};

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

    /* A number is written anew, since a kernel's compiler would read 010 as eight. */
    if (g_str_equal(key, "variant"))
        cla_text_set(&job->variant, value);
    else
        cla_job_set_parameter(job, key, g_ascii_strtoll(value, NULL, 10));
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
