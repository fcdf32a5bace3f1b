/* Reading a file that has to be small. */
#pragma once

#include <glib.h>

/* The contents of the regular file at @path, with a NUL after them. One of more than @most_mib is
 * CLA_ERROR_INPUT. The caller frees the result. */
char *cla_file_read(const char *path, int most_mib, gsize *length, GError **error);
