#include "formats/kernel/reach.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);

    return real ? real : g_canonicalize_filename(path, NULL);
}

void cla_reach_allow(ClaReach *reach, const char *path)
{
    g_autofree char *real = resolve(path);

    cla_text_append(&reach->places, real);
}

gboolean cla_reach_covers(const ClaReach *reach, const char *path)
{
    g_autofree char *real = resolve(path);

    for (char **place = reach->places; place && *place; place++) {
        gsize length = g_str_equal(*place, CLA_REACH_ANYWHERE) ? 0 : strlen(*place);

        if (strncmp(real, *place, length) == 0 && (!real[length] || real[length] == '/'))
            return TRUE;
    }
    return FALSE;
}

gboolean cla_reach_admit(ClaReach *reach, const char *path)
{
    if (cla_reach_covers(reach, path))
        return TRUE;

    g_autofree char *real = resolve(path);
    cla_text_append_once(&reach->refused, real);
    return FALSE;
}

gboolean cla_reach_check(const ClaReach *reach, GError **error)
{
    if (!reach->refused)
        return TRUE;
    if (cla_text_listed(reach->refused, CLA_REACH_ANYWHERE))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("it has an include or a build option by which the compiler could read "
                          "any file, and quote it in a report. If you trust it, add "
                          "--allow-read /"));
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("it reads %s, which could then get into a report. To allow that, name the "
                      "file or its folder with --allow-read"),
                    *reach->refused);
}

void cla_reach_clear(ClaReach *reach)
{
    g_clear_pointer(&reach->places, g_strfreev);
    g_clear_pointer(&reach->refused, g_strfreev);
}
