#include "engine/doctor/unusable.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/discovery/sdk-quirks.h"
#include "engine/doctor/cure.h"
#include "engine/doctor/launches.h"
#include "engine/doctor/lost-library.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

/* The library's name, from a file in UTF-16 or with quotation marks or invisible characters. */
static char *salvage_name(const char *path)
{
    gsize length = 0;
    g_autofree char *bytes = cla_file_read(path, 1, &length, NULL);
    GString *name = g_string_new(NULL);

    for (gsize i = 0; bytes && i < length; i++)
        if (g_ascii_isprint(bytes[i]) && !strchr("\"'", bytes[i]))
            g_string_append_c(name, bytes[i]);
    return g_strstrip(g_string_free(name, FALSE));
}

static void blame_file(ClaCheckup *checkup, const ClaSdk *sdk)
{
    g_autofree char *name = salvage_name(sdk->icd_file);
    g_autoptr(ClaSight) sight =
        *name ? cla_sight_take(&checkup->viewpoint, (ClaExperiment){.library = name}) : NULL;
    gboolean mendable = sight && sight->outcome->status == CLA_STATUS_OK;
    gboolean closed =
        g_file_test(sdk->icd_file, G_FILE_TEST_EXISTS) && access(sdk->icd_file, R_OK) != 0;
    char *cure = closed     ? cla_cure_as_root("chmod a+r", sdk->icd_file, NULL)
                 : mendable ? cla_cure_register(sdk->icd_file, name)
                            : cla_cure_set_aside(sdk->icd_file);

    cla_checkup_report(
        checkup, cla_checkup_weigh(checkup, sight ? sight->contexts : NULL, CLA_SEVERITY_WARNING),
        sdk->id, cure, "%s: %s", sdk->icd_file, cla_text_translate(sdk->detail));
}

/* The changes to the user's variables that might bring a device back. */
static GStrv list_changes(const ClaSdk *sdk)
{
    g_autoptr(ClaSdk) plain = cla_sdk_new();
    GStrv changes = g_new0(char *, 1);

    for (char **setting = sdk->environment; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));

        cla_text_append(&changes, name);
    }
    cla_text_append(&changes, "LD_LIBRARY_PATH");
    cla_text_append(&changes, "LD_PRELOAD");
    cla_text_set(&plain->library, sdk->library);
    if (cla_sdk_quirks_enable_devices(plain, (char *[]){NULL})) {
        cla_text_append(&changes, *plain->environment);
        cla_sdk_quirks_fall_back(plain);
        cla_text_append(&changes, *plain->environment);
    }
    return changes;
}

/* Whether it has devices of which Clarena knows nothing; if the SDK has others, then a card. */
static gboolean has_more(const ClaSight *sight, const ClaSdk *sdk)
{
    for (guint i = 0; i < sight->contexts->len; i++) {
        const ClaContext *context = sight->contexts->pdata[i];

        if (!*context->id && (sdk->status != CLA_STATUS_OK || cla_context_is_card(context)))
            return TRUE;
    }
    return FALSE;
}

static gboolean try_change(ClaCheckup *checkup, const ClaSdk *sdk, char *change)
{
    g_autofree char *name = g_strndup(change, strcspn(change, "="));

    if (!g_getenv(name))
        return FALSE;

    g_autoptr(ClaSight) sight = cla_sight_take(
        &checkup->viewpoint, (ClaExperiment){(char *[]){change, NULL}, .library = sdk->library});
    if (!has_more(sight, sdk))
        return FALSE;

    g_autofree char *found = cla_checkup_name(sight->contexts->pdata[0]);
    cla_checkup_report(checkup, cla_checkup_weigh(checkup, sight->contexts, CLA_SEVERITY_WARNING),
                       sdk->id, cla_cure_set(change),
                       _("The value of %s in your environment keeps %s from being found."), name,
                       found);
    return TRUE;
}

static gboolean blame_variable(ClaCheckup *checkup, const ClaSdk *sdk)
{
    g_auto(GStrv) changes = list_changes(sdk);

    for (char **change = changes; *change; change++)
        if (try_change(checkup, sdk, *change))
            return TRUE;
    return FALSE;
}

static void blame_sdk(ClaCheckup *checkup, const ClaSdk *sdk)
{
    gboolean at_fault = cla_status_is_misbehaviour(sdk->status);
    char *cure = at_fault && *sdk->icd_file ? cla_cure_set_aside(sdk->icd_file) : NULL;

    if (cla_sight_has_broken(checkup->sight))
        cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, sdk->id, cure,
                           _("“%s” fails when it is asked for its devices, and takes every program "
                             "with it. %s"),
                           sdk->id, sdk->detail);
    else
        cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, sdk->id, cure,
                           _("“%s” fails when it is asked for its devices. %s"), sdk->id,
                           sdk->detail);
}

/* A library for 32-bit programs is registered beside its twin, and is no trouble. */
static void blame_library(ClaCheckup *checkup, const ClaSdk *sdk)
{
    g_autoptr(ClaSight) sight =
        cla_sight_take(&checkup->viewpoint, (ClaExperiment){.library = sdk->library});
    const ClaAttempt *outcome = sight->outcome;

    if (outcome->status == CLA_STATUS_UNSUPPORTED && !strstr(outcome->detail, "wrong ELF class"))
        cla_lost_library_explain(checkup, sdk, outcome->detail);
}

static void explain(ClaCheckup *checkup, const ClaSdk *sdk)
{
    if (!*sdk->library) {
        blame_file(checkup, sdk);
        return;
    }
    if (cla_launches_blame_tool(checkup, sdk, sdk->id, sdk->log) || blame_variable(checkup, sdk))
        return;
    if (cla_sdk_has_failed(sdk))
        blame_sdk(checkup, sdk);
    else
        blame_library(checkup, sdk);
}

void cla_unusable_examine(ClaCheckup *checkup)
{
    const ClaSystem *system = checkup->viewpoint.system;

    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (sdk->status != CLA_STATUS_OK)
            explain(checkup, sdk);
        else if (system->unserved->len > 0)
            blame_variable(checkup, sdk);
    }
}
