/* Decimal numbers, read the same way in every locale. Each function reads the number that @text
 * starts with and returns where it ends, or NULL if there is none. */
#pragma once

#include <glib.h>

/* Digits with an optional plus sign. A count beyond 10^18 is read as 10^18. */
const char *cla_number_count(const char *text, guint64 *count);

/* A real in C's or Fortran's decimal notation, correctly rounded; infinite if it is too large. */
const char *cla_number_real(const char *text, double *value);
