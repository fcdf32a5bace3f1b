/* Saving an export. */
#pragma once

#include <glib.h>

/* Writes @contents to @path. A file already there is replaced atomically, or left as it was; a
 * link is followed, and a pipe, a device or the program's own output is written to. The file of a
 * run in progress is refused. Blocks, and may run in any thread. */
gboolean cla_export_save(const char *path, const char *contents, GError **error);
gboolean cla_export_save_bytes(const char *path, GBytes *contents, GError **error);

/* Fails if @path is one of @inputs, which may be NULL, under any name; or is a file with the
 * extension of a kernel, a header or data. */
gboolean cla_export_check_spares(const char *path, char *const *inputs, GError **error);

/* Likewise for the kernels and matrices of the ClaRun items in @runs. */
gboolean cla_export_check_spares_runs(const char *path, const GPtrArray *runs, GError **error);

/* Fails if @path is a file whose folder does not allow it to be replaced. */
gboolean cla_export_check_replaceable(const char *path, GError **error);
