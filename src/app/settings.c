#include "app/settings.h"

#include "app/widgets/widgets.h"
#include "base/file.h"
#include "base/secrets.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define GROUP "window"
#define FORMAT 1
#define MAX_MIB 1
#define SET_UP_PREFIX "set-up "

/* On an object that is bound: its key, and its property. */
#define BOUND_KEY "setting"
#define BOUND_PROPERTY "setting-property"

struct _ClaSettings {
    GObject parent;
    GKeyFile *own;    /* this window's */
    GKeyFile *stored; /* during a change: the file as it is now, which another may have written */
    guint depth;
};

G_DEFINE_FINAL_TYPE(ClaSettings, cla_settings, G_TYPE_OBJECT)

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

static void cla_settings_class_init(ClaSettingsClass *class)
{
    cla_widgets_add_changed_signal(class);
}

static void cla_settings_init(ClaSettings *self)
{
    self->own = load();
}

ClaSettings *cla_settings_get_default(void)
{
    static ClaSettings *self;

    return self ? self : (self = g_object_new(cla_settings_get_type(), NULL));
}

static GKeyFile *settings(void)
{
    return cla_settings_get_default()->own;
}

static void hide_secrets(GKeyFile *file)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

    for (char **group = groups; *group; group++) {
        g_autofree char *typed = g_key_file_get_string(file, *group, CLA_VARIABLES_SETTING, NULL);
        g_autofree char *hidden = typed ? cla_secrets_hide_typed(typed) : NULL;

        if (hidden)
            g_key_file_set_string(file, *group, CLA_VARIABLES_SETTING, hidden);
    }
}

static void save(GKeyFile *file)
{
    g_autofree char *path = find_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;

    if (!g_key_file_has_key(file, GROUP, "format", NULL))
        g_key_file_set_integer(file, GROUP, "format", FORMAT);
    hide_secrets(file);
    g_mkdir_with_parents(folder, 0700);
    if (!g_key_file_save_to_file(file, path, &error))
        g_printerr(_("The settings could not be saved: %s\n"), error->message);
}

void cla_settings_begin(void)
{
    cla_settings_get_default()->depth++;
}

/* The file to make a change in, beside this window's own. */
static GKeyFile *open_stored(void)
{
    ClaSettings *self = cla_settings_get_default();

    return self->stored ? self->stored : (self->stored = load());
}

void cla_settings_end(void)
{
    ClaSettings *self = cla_settings_get_default();

    if (--self->depth > 0 || !self->stored)
        return;
    save(self->stored);
    g_clear_pointer(&self->stored, g_key_file_unref);
    g_signal_emit_by_name(self, "changed");
}

char *cla_settings_get(const char *key)
{
    char *value = g_key_file_get_string(settings(), GROUP, key, NULL);

    return value ? value : g_strdup("");
}

void cla_settings_set(const char *key, const char *value)
{
    g_autofree char *old = cla_settings_get(key);

    if (g_str_equal(old, value))
        return;
    cla_settings_begin();
    g_key_file_set_string(settings(), GROUP, key, value);
    g_key_file_set_string(open_stored(), GROUP, key, value);
    cla_settings_end();
}

gboolean cla_settings_is_set(const char *key)
{
    g_autofree char *value = g_key_file_get_value(settings(), GROUP, key, NULL);

    return value && *value;
}

char *cla_settings_get_path(const char *key)
{
    g_autofree char *uri = cla_settings_get(key);

    return g_filename_from_uri(uri, NULL, NULL);
}

void cla_settings_set_path(const char *key, const char *path)
{
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;

    cla_settings_set(key, uri ? uri : "");
}

GStrv cla_settings_list(const char *key)
{
    GStrv names = g_key_file_get_string_list(settings(), GROUP, key, NULL, NULL);

    return names ? names : g_new0(char *, 1);
}

gboolean cla_settings_has(const char *key, const char *name)
{
    g_auto(GStrv) names = cla_settings_list(key);

    return cla_text_listed(names, name);
}

static void include(GKeyFile *file, const char *key, const char *name, gboolean included)
{
    g_auto(GStrv) names = g_key_file_get_string_list(file, GROUP, key, NULL, NULL);
    g_auto(GStrv) kept = g_new0(char *, 1);

    for (char **other = names; other && *other; other++)
        if (!g_str_equal(*other, name))
            cla_text_append(&kept, *other);
    if (included)
        cla_text_append(&kept, name);
    g_key_file_set_string_list(file, GROUP, key, (const char *const *) kept, g_strv_length(kept));
}

void cla_settings_include(const char *key, const char *name, gboolean included)
{
    if (cla_settings_has(key, name) == included)
        return;
    cla_settings_begin();
    include(settings(), key, name, included);
    include(open_stored(), key, name, included);
    cla_settings_end();
}

static void store_flag(GObject *object, GParamSpec *property)
{
    gboolean value = FALSE;

    g_object_get(object, property->name, &value, NULL);
    cla_settings_set(g_object_get_data(object, BOUND_KEY), value ? "true" : "");
}

static void show_flag(GObject *object)
{
    const char *property = g_object_get_data(object, BOUND_PROPERTY);
    gboolean wanted = cla_settings_is_set(g_object_get_data(object, BOUND_KEY));
    gboolean value = FALSE;

    g_object_get(object, property, &value, NULL);
    if (value != wanted)
        g_object_set(object, property, wanted, NULL);
}

static void follow(const char *key, gpointer object, void (*show)(GObject *))
{
    g_object_set_data(object, BOUND_KEY, (gpointer) g_intern_string(key));
    show(object);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show, object);
}

void cla_settings_bind_flag(const char *key, gpointer object, const char *property)
{
    g_autofree char *signal = g_strconcat("notify::", property, NULL);

    g_object_set_data(object, BOUND_PROPERTY, (gpointer) g_intern_string(property));
    follow(key, object, show_flag);
    g_signal_connect(object, signal, G_CALLBACK(store_flag), NULL);
}

static void store_text(GObject *editable)
{
    cla_settings_set(g_object_get_data(editable, BOUND_KEY),
                     gtk_editable_get_text(GTK_EDITABLE(editable)));
}

static void show_text(GObject *editable)
{
    g_autofree char *text = cla_settings_get(g_object_get_data(editable, BOUND_KEY));

    if (g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(editable))))
        return;
    /* It would be told of as empty in between. */
    g_signal_handlers_block_by_func(editable, store_text, NULL);
    gtk_editable_set_text(GTK_EDITABLE(editable), text);
    g_signal_handlers_unblock_by_func(editable, store_text, NULL);
}

void cla_settings_bind_text(const char *key, gpointer editable)
{
    follow(key, editable, show_text);
    g_signal_connect(editable, "changed", G_CALLBACK(store_text), NULL);
}

/* A group's name cannot hold brackets. */
static char *name_group(const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, " ", TRUE);

    return g_strconcat(SET_UP_PREFIX, escaped, NULL);
}

GStrv cla_settings_list_set_ups(void)
{
    g_auto(GStrv) groups = g_key_file_get_groups(settings(), NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (char **group = groups; *group; group++) {
        g_autofree char *name = g_str_has_prefix(*group, SET_UP_PREFIX)
                                    ? g_uri_unescape_string(*group + strlen(SET_UP_PREFIX), NULL)
                                    : NULL;

        if (name && g_utf8_validate(name, -1, NULL))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* Gives the group @to of @file the values that the group @from has in this window. */
static void copy_group(GKeyFile *file, const char *from, const char *to,
                       gboolean (*belongs)(const char *key))
{
    g_auto(GStrv) old = g_key_file_get_keys(file, to, NULL, NULL);
    g_auto(GStrv) keys = g_key_file_get_keys(settings(), from, NULL, NULL);

    for (char **key = old; key && *key; key++)
        if (belongs(*key))
            g_key_file_remove_key(file, to, *key, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *value = g_key_file_get_value(settings(), from, *key, NULL);

        if (belongs(*key))
            g_key_file_set_value(file, to, *key, value);
    }
    /* Without a key, there would be no group. */
    if (!g_key_file_has_key(file, to, "format", NULL))
        g_key_file_set_integer(file, to, "format", FORMAT);
}

static void copy_in_both(const char *from, const char *to, gboolean (*belongs)(const char *key))
{
    cla_settings_begin();
    copy_group(open_stored(), from, to, belongs);
    copy_group(settings(), from, to, belongs);
    cla_settings_end();
}

void cla_settings_save_set_up(const char *name, gboolean (*belongs)(const char *key))
{
    g_autofree char *group = name_group(name);

    copy_in_both(GROUP, group, belongs);
}

void cla_settings_load_set_up(const char *name, gboolean (*belongs)(const char *key))
{
    g_autofree char *group = name_group(name);

    copy_in_both(group, GROUP, belongs);
}

void cla_settings_delete_set_up(const char *name)
{
    g_autofree char *group = name_group(name);

    cla_settings_begin();
    g_key_file_remove_group(open_stored(), group, NULL);
    g_key_file_remove_group(settings(), group, NULL);
    cla_settings_end();
}
