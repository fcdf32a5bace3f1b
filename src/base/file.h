/* Reading a file that has to be small, and text as editors save it. */
#pragma once

#include <glib.h>

/* The contents of the regular file at @path, with a NUL after them. One of more than @most_mib is
 * CLA_ERROR_INPUT. The caller frees the result. */
char *cla_file_read(const char *path, int most_mib, gsize *length, GError **error);

/* Whether @name ends in @extension, such as ".cl", in capitals or not. */
gboolean cla_file_has_extension(const char *name, const char *extension);

/* Each value is the length of that byte order mark. */
typedef enum {
    CLA_MARK_NONE = 0,
    CLA_MARK_UTF16 = 2,
    CLA_MARK_UTF8 = 3,
} ClaMark;

/* The one that the @length @bytes start with. */
ClaMark cla_file_find_mark(const char *bytes, gsize length);

/* The @length @bytes of a user's text file as a string, with no byte order mark, and with LF where
 * a CR alone ends a line. A NUL among them is CLA_ERROR_INPUT. The caller frees the result. */
char *cla_file_to_text(const char *bytes, gsize length, GError **error);

/* Makes each kind of Unicode space in @text, such as the no-break one, an ordinary space. */
void cla_file_plain_spaces(char **text);

/* A small file of the kernel's, as one clean line; empty if there is none. The caller frees the
 * result. */
char *cla_file_read_attribute(const char *folder, const char *name);
