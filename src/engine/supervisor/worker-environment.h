/* The variables that a worker starts with. */
#pragma once

#include <glib.h>

/* This process's, with the NAME=VALUE items of @settings, and without those that are only a NAME.
 * The loader sees only the folder @vendors. The caller frees the result. */
GStrv cla_worker_environment_of_sdk(char *const *settings, const char *vendors);

/* Likewise, in the C locale, and with the drivers' caches in @cache. */
GStrv cla_worker_environment_new(char *const *settings, const char *vendors, const char *cache);

/* Fails unless a worker can be given the user's NAME=VALUE, and a run file can hold it exactly. */
gboolean cla_worker_environment_check_setting(const char *setting, GError **error);
