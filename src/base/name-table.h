/* Tables of names that are indexed by an enum, or by the number of a bit, and end with NULL. */
#pragma once

#include <glib.h>

/* The index of @name in @names, or -1. */
int cla_name_lookup(const char *const *names, const char *name);

/* The names of the bits set in @bits, joined by @separator. The caller frees the result. */
char *cla_name_join_bits(const char *const *names, guint bits, const char *separator);
