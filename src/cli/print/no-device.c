#include "cli/print/no-device.h"

#include "base/text.h"
#include "cli/command.h"
#include "engine/doctor/doctor.h"
#include "present/text/install-hints.h"

#include <glib/gi18n.h>

static void point_to_doctor(void)
{
    cla_command_say("%s", _("clarena-cli doctor finds the cause, and gives the cure."));
}

void cla_no_device_name_unserved(const ClaSystem *system)
{
    for (guint i = 0; i < system->unserved->len; i++) {
        g_autofree char *hint = cla_install_hints_for_gpu(system, system->unserved->pdata[i]);

        cla_command_say("%s", hint);
    }
    if (system->unserved->len > 0)
        point_to_doctor();
}

void cla_no_device_explain(const ClaSystem *system, gboolean chosen)
{
    cla_command_say(chosen
                        ? _("clarena-cli: There is no usable OpenCL device under the chosen SDKs.")
                        : _("clarena-cli: There is no usable OpenCL device."));
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (sdk->status != CLA_STATUS_OK)
            cla_command_say("%s: %s", sdk->id, cla_text_translate(sdk->detail));
    }
    cla_no_device_name_unserved(system);
    if (!chosen && system->unserved->len == 0)
        point_to_doctor();
}

void cla_no_device_name_unseen(const ClaSystem *system)
{
    /* Such an SDK would bring the look down too, and has been named. */
    for (guint i = 0; i < system->sdks->len; i++)
        if (cla_sdk_has_failed(system->sdks->pdata[i]))
            return;

    g_auto(GStrv) unseen = cla_doctor_list_unseen(system);
    g_autofree char *ids = g_strjoinv(", ", unseen);
    if (*unseen)
        cla_command_say(_("Other programs do not see %s; clarena-cli doctor says why."), ids);
}
