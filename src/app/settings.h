/* The window's choices, kept in a key file under the user's configuration folder. Keys that this
 * version does not know are kept too. */
#pragma once

#include <glib-object.h>

/* The value of @key, or "" if it has none. The caller frees the result. */
char *cla_settings_get(const char *key);
void cla_settings_set(const char *key, const char *value);

/* For a key that holds a set of names. */
gboolean cla_settings_has(const char *key, const char *name);
void cla_settings_include(const char *key, const char *name, gboolean included);

/* Sets the boolean @property of @object if @key says so, and stores its changes from then on. */
void cla_settings_bind_flag(const char *key, gpointer object, const char *property);
