/* The lock that a run holds on its file for as long as it writes it. */
#pragma once

#include <glib.h>

/* Locks the open file @fd until it is closed. FALSE, with errno set to EWOULDBLOCK, only if a run
 * has it: a file system that has no locks must do without. */
gboolean cla_file_lock_take(int fd);

/* Whether a run is writing the file at @path, under that name or any other. */
gboolean cla_file_lock_is_held(const char *path);

/* Fails, saying that @path cannot be written, if so. */
gboolean cla_file_lock_check_free(const char *path, GError **error);
