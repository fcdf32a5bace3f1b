/* Binary formats that people hand over in place of what was asked for, told by their first bytes.
 */
#pragma once

#include <glib.h>

/* The name of the format that starts with the @size @bytes, such as "gzip" or "PNG"; or NULL. */
const char *cla_file_magic_find(const void *bytes, gsize size);
