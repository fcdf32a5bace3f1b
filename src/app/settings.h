/* The window's choices, kept in a key file under the user's configuration folder. Keys that this
 * version does not know are kept too. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaSettings, cla_settings, CLA, SETTINGS, GObject)

/* The path of the run that the user has pinned. */
#define CLA_BASELINE_SETTING "baseline"

/* The destinations of the hosts that the user has added. */
#define CLA_HOSTS_SETTING "hosts"

/* The variables for the drivers, as they were typed. The file gets no secret's value. */
#define CLA_VARIABLES_SETTING "variables"

/* It emits "changed" when a value has, and lasts for ever. */
ClaSettings *cla_settings_get_default(void);

/* Changes between these two are stored, and told of, together. They nest. */
void cla_settings_begin(void);
void cla_settings_end(void);

/* The value of @key, or "" if it has none. The caller frees the result. */
char *cla_settings_get(const char *key);
void cla_settings_set(const char *key, const char *value);
gboolean cla_settings_is_set(const char *key);

/* For a key that holds a path, which need not be UTF-8. NULL stands for none. */
char *cla_settings_get_path(const char *key);
void cla_settings_set_path(const char *key, const char *path);

/* For a key that holds a set of names. The caller frees the list. */
GStrv cla_settings_list(const char *key);
gboolean cla_settings_has(const char *key, const char *name);
void cla_settings_include(const char *key, const char *name, gboolean included);

/* Each keeps a boolean @property, or a text, and the value of @key alike while the object lives. */
void cla_settings_bind_flag(const char *key, gpointer object, const char *property);
void cla_settings_bind_text(const char *key, gpointer editable);

/* A set-up is a named copy of the keys that @belongs accepts. The caller frees the list. */
GStrv cla_settings_list_set_ups(void);
void cla_settings_save_set_up(const char *name, gboolean (*belongs)(const char *key));
void cla_settings_load_set_up(const char *name, gboolean (*belongs)(const char *key));
void cla_settings_delete_set_up(const char *name);
