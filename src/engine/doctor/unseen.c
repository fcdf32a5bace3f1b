#include "engine/doctor/unseen.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/doctor/clashes.h"
#include "engine/doctor/cure.h"
#include "engine/scratch.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    ClaCheckup *checkup;
    const ClaVendors *vendors;
    const ClaSdk *sdk;
    const GPtrArray *contexts;
    const char *id;    /* of the first that is missed */
    const char *name;  /* likewise */
    char *settings[2]; /* the one that it needs, once that is known */
    gboolean tried;    /* that setting, with all SDKs in place */
    gboolean cured;    /* by that */
} Patient;

static gboolean is_seen(const Patient *patient, ClaExperiment experiment)
{
    g_autoptr(ClaSight) sight = cla_sight_take(&patient->checkup->viewpoint, experiment);

    return cla_sight_has_all(sight, patient->contexts);
}

/* Keeps @setting, which may be NULL, if the SDK alone has its devices with it. */
static gboolean try_alone(Patient *patient, const char *setting)
{
    cla_text_set(&patient->settings[0], setting);
    return is_seen(patient, (ClaExperiment){patient->settings, .library = patient->sdk->library});
}

/* Whether programs see it with the setting that it needs. */
static gboolean is_cured(Patient *patient)
{
    if (!patient->tried)
        patient->cured = is_seen(patient, (ClaExperiment){.settings = patient->settings});
    patient->tried = TRUE;
    return patient->cured;
}

static ClaSeverity weigh(const Patient *patient, ClaSeverity least)
{
    return cla_checkup_weigh(patient->checkup, patient->contexts, least);
}

/* Of a list of drivers, one is usually enough. */
static gboolean try_setting(Patient *patient, const char *setting)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);

    if (!parts[1] || g_strcmp0(g_getenv(parts[0]), parts[1]) == 0)
        return FALSE;

    g_auto(GStrv) values = g_strsplit(parts[1], ",", -1);
    for (char **value = values; *value && values[1]; value++) {
        g_autofree char *single = g_strjoin("=", parts[0], *value, NULL);

        if (try_alone(patient, single))
            return TRUE;
    }
    return try_alone(patient, setting);
}

/* To set it for all programs could give one that works a device too many, as FFmpeg refuses. */
static gboolean blame_switch(Patient *patient)
{
    char **setting = patient->sdk->environment;

    while (*setting && !try_setting(patient, *setting))
        setting++;
    if (!*setting)
        return FALSE;

    ClaSeverity severity = weigh(patient, CLA_SEVERITY_NOTE);
    gboolean for_all = severity > CLA_SEVERITY_NOTE && is_cured(patient);
    cla_checkup_report(
        patient->checkup, severity, patient->id,
        for_all ? cla_cure_set(patient->settings[0])
                : cla_cure_start_with(patient->checkup->viewpoint.system, patient->id),
        _("Programs do not see %s: it needs %s, which Clarena sets only for itself."),
        patient->name, patient->settings[0]);
    return TRUE;
}

static gboolean blame_cache(Patient *patient, const ClaScratch *scratch)
{
    g_autofree char *setting = scratch ? g_strconcat("POCL_CACHE_DIR=", scratch->path, NULL) : NULL;

    if (!setting || !try_alone(patient, setting))
        return FALSE;
    cla_checkup_report(patient->checkup, CLA_SEVERITY_PROBLEM, patient->id,
                       g_strdup("export POCL_CACHE_DIR=$(mktemp -d)"),
                       _("Programs do not see %s: it cannot write its cache, which is in "
                         "POCL_CACHE_DIR, XDG_CACHE_HOME or ~/.cache."),
                       patient->name);
    return TRUE;
}

static gboolean blame_layers(Patient *patient)
{
    if (!g_getenv("OPENCL_LAYERS") || !try_alone(patient, "OPENCL_LAYERS"))
        return FALSE;
    cla_checkup_report(patient->checkup, weigh(patient, CLA_SEVERITY_WARNING), patient->id,
                       cla_cure_set(patient->settings[0]),
                       _("Programs do not see %s: a layer in OPENCL_LAYERS hides it."),
                       patient->name);
    return TRUE;
}

static const char *name_flaw(const char *path)
{
    gsize length = 0;
    g_autofree char *text = cla_file_read(path, 1, &length, NULL);

    if (!g_str_has_suffix(path, ".icd"))
        return _("its name must end in “.icd”, in small letters");
    if (text && strchr(text, '\r'))
        return _("it has Windows line endings (CRLF)");
    if (text && cla_file_count_mark(text, length) > 0)
        return _("it begins with a byte order mark");
    return _("it has spaces or further lines beside the library’s name");
}

static char *register_as(const Patient *patient, const char *folder)
{
    g_autofree char *stem = g_strdelimit(g_strdup(patient->sdk->id), "/", '-');
    g_autofree char *path = g_strdup_printf("%s/%s.icd", folder, stem);

    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++)
        cla_text_take(&path, g_strdup_printf("%s/%s-%d.icd", folder, stem, number));
    return cla_cure_register(path, patient->sdk->library);
}

/* To register it is offered only if that harms no other. */
static char *cure_registration(const Patient *patient, gboolean flawed)
{
    const ClaSdk *sdk = patient->sdk;

    if (!(flawed || patient->vendors->folder) ||
        !cla_clashes_allow(patient->checkup, patient->vendors, sdk, patient->settings))
        return cla_cure_start_with(patient->checkup->viewpoint.system, patient->id);
    if (flawed && g_str_has_suffix(sdk->icd_file, ".icd"))
        return cla_cure_register(sdk->icd_file, sdk->library);
    return register_as(patient,
                       patient->vendors->folder ? patient->vendors->folder : CLA_VENDORS_USUAL);
}

static char *explain_absence(const ClaSdk *sdk)
{
    const char *filenames = g_getenv("OCL_ICD_FILENAMES");
    g_auto(GStrv) named = g_strsplit(filenames ? filenames : "", ":", -1);

    if (cla_text_listed(named, sdk->library))
        return g_strdup(_("it is not registered in any .icd file, but only in OCL_ICD_FILENAMES, "
                          "which this loader does not read"));
    if (!*sdk->icd_file)
        return g_strdup_printf(_("its library, %s, is not registered in any .icd file"),
                               sdk->library);
    return g_strdup_printf(_("the loader does not look where its file is, %s"), sdk->icd_file);
}

static void blame_registration(const Patient *patient)
{
    const ClaSdk *sdk = patient->sdk;

    if (cla_vendors_hold(patient->vendors, sdk)) {
        cla_checkup_report(patient->checkup, CLA_SEVERITY_PROBLEM, patient->id,
                           cure_registration(patient, TRUE),
                           _("Programs do not see %s: the loader cannot use %s, since %s."),
                           patient->name, sdk->icd_file, name_flaw(sdk->icd_file));
        return;
    }

    g_autofree char *cause = explain_absence(sdk);
    ClaSeverity severity = weigh(patient, CLA_SEVERITY_NOTE);
    cla_checkup_report(patient->checkup, severity, patient->id,
                       severity == CLA_SEVERITY_PROBLEM
                           ? cure_registration(patient, FALSE)
                           : cla_cure_start_with(patient->checkup->viewpoint.system, patient->id),
                       _("Programs do not see %s: %s."), patient->name, cause);
}

/* FALSE if something is left that has no known cause. */
static gboolean explain(Patient *patient)
{
    g_autoptr(ClaScratch) cache = cla_scratch_new(NULL);

    if (!try_alone(patient, NULL) && !blame_switch(patient) && !blame_cache(patient, cache) &&
        !blame_layers(patient))
        return FALSE;
    if (*patient->settings && is_cured(patient))
        return TRUE;
    if (cla_vendors_find_file(patient->vendors, patient->sdk))
        return cla_clashes_explain_loss(patient->checkup, patient->vendors, patient->sdk,
                                        patient->settings);
    blame_registration(patient);
    return TRUE;
}

static void examine(ClaCheckup *checkup, const ClaVendors *vendors, const ClaSdk *sdk)
{
    g_autoptr(GPtrArray) contexts = cla_checkup_list_contexts(checkup, sdk);
    const ClaContext *missed = NULL;

    for (guint i = contexts->len; i-- > 0;)
        if (!cla_sight_has(checkup->sight, ((const ClaContext *) contexts->pdata[i])->id))
            missed = contexts->pdata[i];
    if (!missed || cla_text_listed(checkup->explained, sdk->id))
        return;

    g_autofree char *name = cla_checkup_name(missed);
    Patient patient = {checkup, vendors, sdk, contexts, missed->id, .name = name};
    if (!explain(&patient))
        cla_checkup_report(checkup, weigh(&patient, CLA_SEVERITY_WARNING), missed->id,
                           cla_cure_start_with(checkup->viewpoint.system, missed->id),
                           _("Programs do not see %s, and the cause is not known."), name);
    g_free(patient.settings[0]);
    cla_text_append(&checkup->explained, sdk->id);
}

/* Whether nobody has asked for it to be seen: it is not registered, or it is off by default. */
static gboolean is_optional(const ClaVendors *vendors, const ClaSdk *sdk)
{
    return !cla_vendors_hold(vendors, sdk) ||
           (g_environ_getenv(sdk->environment, "RUSTICL_ENABLE") && !g_getenv("RUSTICL_ENABLE"));
}

/* Where programs have no device at all, the first cause is the problem. So that of an SDK which
 * ought to work comes first. */
void cla_unseen_examine(ClaCheckup *checkup, const ClaVendors *vendors)
{
    const GPtrArray *sdks = checkup->viewpoint.system->sdks;

    for (guint i = 0; i < sdks->len; i++)
        if (!is_optional(vendors, sdks->pdata[i]))
            examine(checkup, vendors, sdks->pdata[i]);
    for (guint i = 0; i < sdks->len; i++)
        examine(checkup, vendors, sdks->pdata[i]);
}
