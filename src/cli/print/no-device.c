#include "cli/print/no-device.h"

#include "base/text.h"
#include "cli/command.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

void cla_no_device_name_unserved(const ClaSystem *system)
{
    for (guint i = 0; i < system->unserved->len; i++) {
        g_autofree char *hint = cla_install_hints_for_gpu(system, system->unserved->pdata[i]);

        cla_command_say("%s", hint);
    }
}

void cla_no_device_explain(const ClaSystem *system, gboolean chosen)
{
    g_auto(GStrv) hints = cla_install_hints_list();

    cla_command_say(chosen
                        ? _("clarena-cli: There is no usable OpenCL device under the chosen SDKs.")
                        : _("clarena-cli: There is no usable OpenCL device."));
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (sdk->status != CLA_STATUS_OK)
            cla_command_say("%s: %s", sdk->id, cla_text_translate(sdk->detail));
    }
    cla_no_device_name_unserved(system);
    for (char **hint = hints; !chosen && system->unserved->len == 0 && *hint; hint++)
        cla_command_say("%s", *hint);
}
