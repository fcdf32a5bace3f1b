#include "app/settings.h"

#include "base/file.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define GROUP "window"
#define FORMAT 1
#define MAX_MIB 1

static char *find_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "clarena", "settings.ini", NULL);
}

static GKeyFile *load(void)
{
    g_autofree char *path = find_path();
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    g_autofree char *text = cla_file_read(path, MAX_MIB, &length, &error);
    GKeyFile *file = g_key_file_new();

    if (!(text &&
          g_key_file_load_from_data(file, text, length, G_KEY_FILE_KEEP_COMMENTS, &error)) &&
        error->domain != G_FILE_ERROR && g_rename(path, aside) == 0)
        g_printerr(_("The settings could not be read (%s) and are now in %s\n"), error->message,
                   aside);
    return file;
}

/* This window's. Changes go into the file as it is then, which another window may have written. */
static GKeyFile *settings(void)
{
    static GKeyFile *file;

    return file ? file : (file = load());
}

static void save(GKeyFile *file)
{
    g_autofree char *path = find_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;

    if (!g_key_file_has_key(file, GROUP, "format", NULL))
        g_key_file_set_integer(file, GROUP, "format", FORMAT);
    g_mkdir_with_parents(folder, 0700);
    if (!g_key_file_save_to_file(file, path, &error))
        g_printerr(_("The settings could not be saved: %s\n"), error->message);
}

char *cla_settings_get(const char *key)
{
    char *value = g_key_file_get_string(settings(), GROUP, key, NULL);

    return value ? value : g_strdup("");
}

void cla_settings_set(const char *key, const char *value)
{
    g_autoptr(GKeyFile) stored = load();

    g_key_file_set_string(settings(), GROUP, key, value);
    g_key_file_set_string(stored, GROUP, key, value);
    save(stored);
}

gboolean cla_settings_has(const char *key, const char *name)
{
    g_auto(GStrv) names = g_key_file_get_string_list(settings(), GROUP, key, NULL, NULL);

    return names && cla_text_listed(names, name);
}

static void include(GKeyFile *file, const char *key, const char *name, gboolean included)
{
    g_auto(GStrv) names = g_key_file_get_string_list(file, GROUP, key, NULL, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (char **other = names; other && *other; other++)
        if (!g_str_equal(*other, name))
            g_strv_builder_add(builder, *other);
    if (included)
        g_strv_builder_add(builder, name);

    g_auto(GStrv) kept = g_strv_builder_end(builder);
    g_key_file_set_string_list(file, GROUP, key, (const char *const *) kept, g_strv_length(kept));
}

void cla_settings_include(const char *key, const char *name, gboolean included)
{
    g_autoptr(GKeyFile) stored = load();

    include(settings(), key, name, included);
    include(stored, key, name, included);
    save(stored);
}

static void store_flag(GObject *object, GParamSpec *property, const char *key)
{
    gboolean value = FALSE;

    g_object_get(object, property->name, &value, NULL);
    cla_settings_set(key, value ? "true" : "");
}

void cla_settings_bind_flag(const char *key, gpointer object, const char *property)
{
    g_autofree char *value = cla_settings_get(key);
    g_autofree char *signal = g_strconcat("notify::", property, NULL);

    g_object_set(object, property, *value != '\0', NULL);
    g_signal_connect(object, signal, G_CALLBACK(store_flag), (gpointer) g_intern_string(key));
}
