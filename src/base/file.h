/* Reading a file that has to be small, and text as editors save it. */
#pragma once

#include <glib.h>

/* The contents of the regular file at @path, with a NUL after them. One of more than @most_mib is
 * CLA_ERROR_INPUT. The caller frees the result. */
char *cla_file_read(const char *path, int most_mib, gsize *length, GError **error);

/* Whether @name ends in @extension, such as ".cl", in capitals or not. */
gboolean cla_file_has_extension(const char *name, const char *extension);

/* How many of the @length @bytes are UTF-8's byte order mark at their start. */
gsize cla_file_count_mark(const char *bytes, gsize length);

/* The @length @bytes as a string, without that mark, and with LF where a CR alone ends a line. The
 * caller frees the result. */
char *cla_file_copy_lines(const char *bytes, gsize length);

/* Likewise for a user's text file. Other bytes stay, so Latin-1 does no harm in a comment, a path
 * or a kernel's literal. A NUL among them is CLA_ERROR_INPUT. */
char *cla_file_to_text(const char *bytes, gsize length, GError **error);

/* Makes each kind of Unicode space in @text, such as the no-break one, an ordinary space. */
void cla_file_plain_spaces(char **text);

/* A small file of the kernel's, as one clean line; empty if there is none. The caller frees the
 * result. */
char *cla_file_read_attribute(const char *folder, const char *name);

/* Removes the files of @folder that were touched longest ago, until the rest have at most
 * @most_bytes. Empty ones take no room, and stay. */
void cla_file_trim_folder(const char *folder, guint64 most_bytes);
