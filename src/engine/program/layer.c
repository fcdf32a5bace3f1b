#include "engine/program/layer.h"

#include "base/error.h"
#include "base/paths.h"
#include "capture/journal.h"

#include <glib/gi18n.h>

#define LIBRARY "libclarena-capture.so"

/* In the build folder, in a bundle, and installed. */
char *cla_layer_find(GError **error)
{
    static const char *const places[] = {"../capture", ".", "../libexec/clarena", CLA_LIBEXECDIR,
                                         NULL};
    g_autofree char *path = cla_paths_find(places, LIBRARY);

    if (!path)
        cla_fail(error, CLA_ERROR_FAULT,
                 _("The library %s is missing: it is neither beside this program nor in %s. Build "
                   "or install Clarena again."),
                 LIBRARY, CLA_LIBEXECDIR);
    else if (strchr(path, ':'))
        cla_fail(error, CLA_ERROR_FAULT,
                 _("OpenCL’s loader cannot load %s, because of the colon in its path"), path);
    else
        return g_steal_pointer(&path);
    return NULL;
}

GStrv cla_layer_add(GStrv environment, const char *layer)
{
    const char *others = g_getenv("OPENCL_LAYERS");
    g_autofree char *layers = g_strjoin(":", layer, others && *others ? others : NULL, NULL);

    environment = g_environ_setenv(environment, "OPENCL_LAYERS", layers, TRUE);
    return g_environ_setenv(environment, CLA_LAYERS_VARIABLE, layers, TRUE);
}
