/* The files that a program is to write. Each turn starts without them, so that none is left over
 * from an earlier one, and the user's own are out of harm's way meanwhile. */
#pragma once

#include <glib.h>

/* Where the user's file at @path is kept meanwhile. The caller frees the result. */
char *cla_result_file_name_backup(const char *path);

/* @paths, which may be NULL, with each file once. The caller frees the result. */
GStrv cla_result_files_list_distinct(char *const *paths);

/* Fails unless all of @paths can be set aside. */
gboolean cla_result_files_check(char *const *paths, GError **error);

/* Returns what is to be put back, which the caller unrefs. After a failure, all are in their
 * places. */
GArray *cla_result_files_set_aside(char *const *paths, GError **error);

/* Sets @error for the first that fails, and goes on. */
void cla_result_files_put_back(const GArray *originals, GError **error);

/* Removes the file at @path, and returns its contents; or NULL if there is none. */
GBytes *cla_result_file_take(const char *path);
