/* The text of a user's kernel, or of a file that it includes. */
#pragma once

#include <glib.h>

#define CLA_SOURCE_MAX_BYTES (4 << 20)

/* The file at @path, as cla_file_to_text() gives it: a compiler gets its literals' own bytes,
 * whatever their encoding. A word processor's quotation mark or dash in
 * its code is an error that names the line. The caller frees the result. */
char *cla_source_read(const char *path, GError **error);

/* The first no-break space or the like in its code, which only some compilers take; or 0. */
gunichar cla_source_find_odd_space(const char *source);

/* Whether @source is more than comments and blanks. */
gboolean cla_source_has_code(const char *source);
