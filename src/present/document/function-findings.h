/* What a check has found of the built-in functions. */
#pragma once

#include <glib.h>

/* "2 of 215 built-in functions are wrong: …", from the @failures of functions on one context, which
 * are among @all the rows. The caller frees the result. */
char *cla_functions_describe_failures(const GPtrArray *failures, const GPtrArray *all);
