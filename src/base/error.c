#include "base/error.h"

G_DEFINE_QUARK(clarena_error, cla_error)

gboolean cla_fail(GError **error, ClaError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CLA_ERROR, (int) code, format, arguments));
    va_end(arguments);
    return FALSE;
}
