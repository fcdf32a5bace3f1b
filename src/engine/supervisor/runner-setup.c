#include "engine/supervisor/runner-setup.h"

#include "engine/discovery/library-path.h"

char *cla_runner_setup_digest(const ClaRunnerSetup *setup)
{
    const ClaContext *context = setup->context;
    g_autofree char *linker_cache = cla_library_read_cache();
    g_autofree char *library = cla_library_identity(linker_cache, setup->sdk->library);
    g_autofree char *environment = g_strjoinv("\n", setup->sdk->environment);
    g_autofree char *all = g_strjoin(
        "\n", CLA_VERSION, g_get_host_name(), context->device, context->device_version,
        context->platform, context->platform_version, context->driver, environment, library, NULL);

    if (setup->no_cache || !library)
        return NULL;
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}
