#include "engine/doctor/loader.h"

#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/doctor/cure.h"
#include "engine/doctor/vendors.h"
#include "present/text/packages.h"

#include <glib/gi18n.h>

void cla_loader_report_missing(ClaCheckup *checkup)
{
    cla_checkup_report(
        checkup, CLA_SEVERITY_PROBLEM, "", cla_package_command(CLA_PACKAGE_LOADER, NULL, TRUE),
        _("There is no OpenCL loader, %s, so no program can use OpenCL."), CLA_LOADER);
}

static void check_link(ClaCheckup *checkup)
{
    g_autofree char *link = cla_library_find(checkup->libraries, CLA_LOADER_LINK);

    if (!link)
        cla_checkup_report(checkup, CLA_SEVERITY_NOTE, "",
                           cla_package_command(CLA_PACKAGE_LOADER_LINK, NULL, FALSE), "%s",
                           _("There is no libOpenCL.so. It is needed to build programs, and by "
                             "the few that open the loader by that name."));
}

/* Marks the SDKs of the usual folder that only @usual shows. Returns whether there are any. */
static gboolean explain_hidden(ClaCheckup *checkup, const ClaSight *usual)
{
    gboolean found = FALSE;

    for (guint i = 0; i < usual->contexts->len; i++) {
        const ClaContext *context = usual->contexts->pdata[i];
        const ClaSdk *sdk = cla_system_sdk(checkup->viewpoint.system, context->sdk);

        if (sdk && cla_vendors_is_in(sdk->icd_file, CLA_VENDORS_USUAL) &&
            !cla_sight_has(checkup->sight, context->id)) {
            cla_text_append_once(&checkup->explained, sdk->id);
            found = TRUE;
        }
    }
    return found;
}

/* To narrow the SDKs down is the variable's purpose, so it is only named if it leaves too little.
 */
static gboolean check_variable(ClaCheckup *checkup, const char *name)
{
    const char *value = g_getenv(name);

    if (!value || !*value)
        return FALSE;

    g_autoptr(ClaSight) usual = cla_sight_take(
        &checkup->viewpoint, (ClaExperiment){.settings = (char *[]){(char *) name, NULL}});
    gboolean hides_known = explain_hidden(checkup, usual);
    gboolean stale = checkup->viewpoint.system->sdks->len == 0;
    checkup->hides_card = cla_sight_lacks_card(checkup->sight, usual->contexts);
    if (usual->contexts->len == 0 || !(hides_known || stale || checkup->hides_card))
        return TRUE;

    const ClaContext *first = usual->contexts->pdata[0];
    g_autofree char *hidden = cla_checkup_name(first);
    cla_checkup_report(
        checkup,
        cla_checkup_weigh(checkup, hides_known ? usual->contexts : NULL, CLA_SEVERITY_WARNING),
        first->id, cla_cure_set(name),
        _("%s sends programs to %s, and so hides SDKs that work. Without it they "
          "see %s."),
        name, value, hidden);
    return TRUE;
}

static void check_conda(ClaCheckup *checkup)
{
    const char *prefix = g_getenv("CONDA_PREFIX");
    g_autofree char *loader = g_build_filename(prefix ? prefix : "", "lib", CLA_LOADER, NULL);
    g_autoptr(ClaVendors) vendors = cla_vendors_read(checkup->viewpoint.system, checkup->libraries);

    if (!prefix || !*prefix || !vendors->folder || !g_file_test(loader, G_FILE_TEST_EXISTS))
        return;

    const GPtrArray *wanted = checkup->sight->contexts;
    ClaViewpoint within = checkup->viewpoint;
    within.loader = loader;

    g_autoptr(ClaSight) own = cla_sight_take(&within, (ClaExperiment){0});
    gboolean lacks_card = cla_sight_lacks_card(own, wanted);
    if (own->outcome->ours || wanted->len == 0 || (own->contexts->len > 0 && !lacks_card))
        return;

    g_autofree char *setting = g_strconcat("OCL_ICD_VENDORS=", vendors->folder, "/", NULL);
    g_autoptr(ClaSight) cured =
        cla_sight_take(&within, (ClaExperiment){.settings = (char *[]){setting, NULL}});
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, "",
                       cla_sight_has_all(cured, wanted) ? cla_cure_set(setting) : NULL,
                       _("The programs of the conda environment %s have a loader of their own, "
                         "which does not find the SDKs in %s."),
                       prefix, vendors->folder);
}

void cla_loader_examine(ClaCheckup *checkup)
{
    check_link(checkup);
    if (cla_sight_has_broken(checkup->sight))
        return;
    if (!check_variable(checkup, "OCL_ICD_VENDORS"))
        check_variable(checkup, "OPENCL_VENDOR_PATH");
    check_conda(checkup);
}
