/* Errors of Clarena, its user or the machine. An SDK's faults are results, never a GError. */
#pragma once

#include <glib.h>

#define CLA_ERROR (cla_error_quark())

typedef enum {
    CLA_ERROR_INPUT, /* an argument or a file is not what it should be */
    CLA_ERROR_FAULT, /* Clarena or the machine failed */
} ClaError;

GQuark cla_error_quark(void);

/* Sets @error and returns FALSE, for `return cla_fail(…)`. */
gboolean cla_fail(GError **error, ClaError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
