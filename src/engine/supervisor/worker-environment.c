#include "engine/supervisor/worker-environment.h"

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *const cache_variables[] = {"POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR",
                                              "CUDA_CACHE_PATH", "NEO_CACHE_DIR",
                                              "AMD_COMGR_CACHE_DIR"};

/* Each would show the worker a second SDK, or put a layer in the way of its calls. */
static const char *const loader_variables[] = {"OCL_ICD_FILENAMES", "OPENCL_LAYERS",
                                               "OPENCL_VENDOR_PATH"};

GStrv cla_worker_environment_of_sdk(char *const *settings, const char *vendors)
{
    GStrv environment = g_get_environ();

    for (guint i = 0; i < G_N_ELEMENTS(loader_variables); i++)
        environment = g_environ_unsetenv(environment, loader_variables[i]);
    for (char *const *setting = settings; *setting; setting++) {
        g_autofree char *whole = cla_secret_reveal(*setting);
        g_auto(GStrv) parts = g_strsplit(whole, "=", 2);

        if (!parts[1] || cla_secret_is_hidden(whole)) {
            environment = g_environ_unsetenv(environment, parts[0]);
            continue;
        }

        const char *inherited = g_environ_getenv(environment, parts[0]);
        g_autofree char *recorded = inherited ? cla_text_flat(inherited) : NULL;

        /* A record holds its text cleaned, so the original of an inherited value is truer. */
        environment =
            g_environ_setenv(environment, parts[0], parts[1], g_strcmp0(recorded, parts[1]) != 0);
    }
    return g_environ_setenv(environment, "OCL_ICD_VENDORS", vendors, TRUE);
}

static gboolean is_among(char *const *settings, const char *name)
{
    for (; *settings; settings++)
        if (g_str_has_prefix(*settings, name) && strcspn(*settings, "=") == strlen(name))
            return TRUE;
    return FALSE;
}

GStrv cla_worker_environment_new(char *const *settings, const char *vendors, const char *cache)
{
    GStrv environment = cla_worker_environment_of_sdk(settings, vendors);

    for (guint i = 0; i < G_N_ELEMENTS(cache_variables); i++)
        if (!is_among(settings, cache_variables[i]))
            environment = g_environ_setenv(environment, cache_variables[i], cache, TRUE);
    return g_environ_setenv(environment, "LC_ALL", "C", TRUE);
}

gboolean cla_worker_environment_check_setting(const char *setting, GError **error)
{
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    g_autofree char *recorded = cla_text_flat(setting);
    gboolean reserved = g_str_equal(name, "OCL_ICD_VENDORS") || g_str_equal(name, "LC_ALL");

    for (guint i = 0; i < G_N_ELEMENTS(loader_variables); i++)
        reserved |= g_str_equal(name, loader_variables[i]);
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*=", setting, G_REGEX_RAW, 0))
        return cla_fail(error, CLA_ERROR_INPUT, _("--env takes NAME=VALUE, not “%s”"), setting);
    if (cla_secret_is_hidden(setting))
        return cla_fail(error, CLA_ERROR_INPUT, _("%s needs its value, which a run does not store"),
                        name);
    if (reserved)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--env cannot set %s, which Clarena needs to keep SDKs apart"), name);
    return g_str_equal(recorded, setting) ||
           cla_fail(
               error, CLA_ERROR_INPUT,
               _("--env takes one line of UTF-8 with no control characters; export %s instead"),
               name);
}
