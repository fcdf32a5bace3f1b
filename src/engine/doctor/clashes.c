#include "engine/doctor/clashes.h"

#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/doctor/cure.h"

#include <glib/gi18n.h>

typedef struct {
    const ClaCheckup *checkup;
    char *const *settings;
    const ClaSdk *victim; /* NULL if the symptom is a crash or a hang */
} Symptom;

static gboolean shows(const Symptom *symptom, const GPtrArray *sdks)
{
    g_autoptr(ClaSight) sight = cla_sight_take(
        &symptom->checkup->viewpoint, (ClaExperiment){.settings = symptom->settings, .sdks = sdks});

    if (!symptom->victim)
        return cla_sight_has_broken(sight);

    g_autoptr(GPtrArray) contexts = cla_checkup_list_contexts(symptom->checkup, symptom->victim);
    return !sight->outcome->ours && !cla_sight_has_all(sight, contexts);
}

static GPtrArray *copy(const GPtrArray *sdks)
{
    return g_ptr_array_copy((GPtrArray *) sdks, NULL, NULL);
}

/* Those of @all that the symptom needs; none if it does not show. */
static GPtrArray *narrow(const Symptom *symptom, const GPtrArray *all)
{
    GPtrArray *sdks = shows(symptom, all) ? copy(all) : g_ptr_array_new();

    for (guint i = sdks->len; i-- > 0;) {
        if (sdks->pdata[i] == symptom->victim)
            continue;

        gpointer left_out = g_ptr_array_remove_index(sdks, i);
        if (!shows(symptom, sdks))
            g_ptr_array_insert(sdks, (int) i, left_out);
    }
    return sdks;
}

static char *name_sdk(const ClaSdk *sdk)
{
    return g_str_equal(sdk->label, sdk->id) ? g_strdup_printf(_("“%s”"), sdk->id)
                                            : g_strdup_printf("%s (%s)", sdk->label, sdk->id);
}

static char *name_sdks(const GPtrArray *sdks)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < sdks->len; i++) {
        g_autofree char *name = name_sdk(sdks->pdata[i]);

        g_string_append_printf(text, "%s%s", i > 0 ? " + " : "", name);
    }
    return g_string_free(text, FALSE);
}

static gboolean has_card(const ClaCheckup *checkup, const ClaSdk *sdk)
{
    g_autoptr(GPtrArray) contexts = cla_checkup_list_contexts(checkup, sdk);

    return cla_checkup_has_card(contexts);
}

/* Sets aside one of @culprits without which all is well; if possible one that has no card. */
static char *find_cure(const Symptom *symptom, const ClaVendors *vendors, const GPtrArray *culprits)
{
    const ClaSdk *chosen = NULL;

    for (guint i = 0; i < culprits->len && (!chosen || has_card(symptom->checkup, chosen)); i++) {
        g_autoptr(GPtrArray) rest = copy(vendors->sdks);

        g_ptr_array_remove(rest, culprits->pdata[i]);
        if (!shows(symptom, rest))
            chosen = culprits->pdata[i];
    }
    return chosen ? cla_cure_set_aside(cla_vendors_find_file(vendors, chosen)) : NULL;
}

static gboolean blame_layers(ClaCheckup *checkup)
{
    const char *layers = g_getenv("OPENCL_LAYERS");
    char *settings[] = {"OPENCL_LAYERS", NULL};

    if (!layers || shows(&(Symptom){checkup, .settings = settings}, NULL))
        return FALSE;
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, "", cla_cure_set(*settings),
                       _("The layer %s in OPENCL_LAYERS brings down every program that asks for "
                         "OpenCL."),
                       layers);
    return TRUE;
}

void cla_clashes_explain_crash(ClaCheckup *checkup, const ClaVendors *vendors)
{
    const Symptom symptom = {.checkup = checkup};
    const char *detail = checkup->sight->outcome->detail;

    /* One that fails alone has a finding of its own. */
    for (guint i = 0; i < vendors->sdks->len; i++)
        if (cla_sdk_has_failed(vendors->sdks->pdata[i]))
            return;
    if (blame_layers(checkup))
        return;

    g_autoptr(GPtrArray) culprits = narrow(&symptom, vendors->sdks);
    g_autofree char *names = name_sdks(culprits);
    if (culprits->len == 0)
        cla_checkup_report(
            checkup, CLA_SEVERITY_PROBLEM, "", NULL,
            _("A program that asks for OpenCL fails, and the cause is not known. %s"), detail);
    else
        cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, ((const ClaSdk *) culprits->pdata[0])->id,
                           find_cure(&symptom, vendors, culprits),
                           _("A program that asks for OpenCL fails when it has loaded %s in one "
                             "process. %s"),
                           names, detail);
}

gboolean cla_clashes_explain_loss(ClaCheckup *checkup, const ClaVendors *vendors, const ClaSdk *sdk,
                                  char *const *settings)
{
    g_autoptr(GPtrArray) culprits = narrow(&(Symptom){checkup, settings, sdk}, vendors->sdks);
    g_autoptr(GPtrArray) contexts = cla_checkup_list_contexts(checkup, sdk);
    const ClaContext *first = contexts->pdata[0];

    g_ptr_array_remove(culprits, (gpointer) sdk);
    if (culprits->len == 0)
        return FALSE;

    g_autofree char *own = name_sdk(sdk);
    g_autofree char *names = name_sdks(culprits);
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, first->id,
                       cla_cure_start_with(checkup->viewpoint.system, first->id),
                       _("%s works alone, but loses its device in one process with %s, so programs "
                         "do not see it. Keep only one of them, or give a program this one alone."),
                       own, names);
    return TRUE;
}

gboolean cla_clashes_allow(const ClaCheckup *checkup, const ClaVendors *vendors, const ClaSdk *sdk,
                           char *const *settings)
{
    g_autoptr(GPtrArray) wanted = cla_checkup_list_contexts(checkup, sdk);

    g_ptr_array_extend(wanted, checkup->sight->contexts, NULL, NULL);
    /* The new file may come first in the folder, or last. */
    for (int place = 0; place >= -1 && vendors->sdks->len > 0; place--) {
        g_autoptr(GPtrArray) sdks = copy(vendors->sdks);

        g_ptr_array_insert(sdks, place, (gpointer) sdk);

        g_autoptr(ClaSight) sight = cla_sight_take(
            &checkup->viewpoint, (ClaExperiment){.settings = settings, .sdks = sdks});
        if (!cla_sight_has_all(sight, wanted))
            return FALSE;
    }
    return TRUE;
}

void cla_clashes_examine_cxx(ClaCheckup *checkup)
{
    const char *own = g_getenv("LD_PRELOAD");
    /* By its name alone, a bundle's worker would find the bundle's. */
    g_autofree char *library = cla_library_find(checkup->libraries, "libstdc++.so.6");
    g_autofree char *setting = g_strconcat("LD_PRELOAD=", own ? own : "", " ", library, NULL);
    const GPtrArray *seen = checkup->sight->contexts;
    g_autoptr(ClaSight) sight =
        cla_sight_take(&checkup->viewpoint, (ClaExperiment){.settings = (char *[]){setting, NULL}});

    for (guint i = 0; i < seen->len && sight->outcome->status == CLA_STATUS_OK; i++) {
        const ClaContext *context = seen->pdata[i];
        g_autofree char *name = cla_checkup_name(context);

        if (!*context->id || cla_sight_has(sight, context->id))
            continue;
        cla_text_append(&checkup->not_in_cxx, context->id);
        cla_checkup_report(
            checkup, CLA_SEVERITY_WARNING, context->id,
            cla_cure_start_with(checkup->viewpoint.system, context->id),
            _("Programs that have loaded the system’s C++ library, as most have, do not see %s."),
            name);
    }
}
