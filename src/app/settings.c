#include "app/settings.h"

#include "core/text.h"

#include <glib/gstdio.h>

#define GROUP "window"
#define FORMAT 1

static char *find_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "clarena", "settings.ini", NULL);
}

static GKeyFile *settings(void)
{
    static GKeyFile *file;

    if (file)
        return file;

    g_autofree char *path = find_path();
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    g_autoptr(GError) error = NULL;

    file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, &error) &&
        error->domain == G_KEY_FILE_ERROR && g_rename(path, aside) == 0)
        g_printerr("The settings could not be read (%s) and are now in %s\n", error->message,
                   aside);
    return file;
}

static void save(void)
{
    g_autofree char *path = find_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;

    if (!g_key_file_has_key(settings(), GROUP, "format", NULL))
        g_key_file_set_integer(settings(), GROUP, "format", FORMAT);
    g_mkdir_with_parents(folder, 0700);
    if (!g_key_file_save_to_file(settings(), path, &error))
        g_printerr("The settings could not be saved: %s\n", error->message);
}

char *cla_settings_get(const char *key)
{
    char *value = g_key_file_get_string(settings(), GROUP, key, NULL);

    return value ? value : g_strdup("");
}

void cla_settings_set(const char *key, const char *value)
{
    g_key_file_set_string(settings(), GROUP, key, value);
    save();
}

gboolean cla_settings_has(const char *key, const char *name)
{
    g_auto(GStrv) names = g_key_file_get_string_list(settings(), GROUP, key, NULL, NULL);

    return names && cla_text_listed(names, name);
}

void cla_settings_include(const char *key, const char *name, gboolean included)
{
    g_auto(GStrv) names = g_key_file_get_string_list(settings(), GROUP, key, NULL, NULL);
    g_auto(GStrv) kept = g_new0(char *, 1);

    for (char **other = names; other && *other; other++)
        if (!g_str_equal(*other, name))
            cla_text_append(&kept, *other);
    if (included)
        cla_text_append(&kept, name);
    g_key_file_set_string_list(settings(), GROUP, key, (const char *const *) kept,
                               g_strv_length(kept));
    save();
}
