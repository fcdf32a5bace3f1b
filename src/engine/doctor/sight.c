#include "engine/doctor/sight.h"

#include "base/paths.h"
#include "base/text.h"
#include "engine/discovery/context-ids.h"
#include "engine/discovery/library-path.h"
#include "engine/scratch.h"
#include "engine/supervisor/worker-client.h"

/* A bundle's worker would find the bundle's. */
const char *cla_sight_choose_loader(const char *path)
{
    g_autofree char *bundled = cla_paths_find((const char *[]){"lib", NULL}, CLA_LOADER);

    return bundled ? path : NULL;
}

char *cla_sight_find_other_loader(const char *libraries)
{
    g_autofree char *usual = cla_library_identity(libraries, CLA_LOADER);
    g_autofree char *other = cla_library_identity(libraries, CLA_LOADER_LINK);

    return usual && g_strcmp0(usual, other) != 0 ? cla_library_find(libraries, CLA_LOADER_LINK)
                                                 : NULL;
}

/* A loader takes a folder's files as they come, so they are filled in that order. */
static gboolean fill_folder(const char *folder, const GPtrArray *libraries, GError **error)
{
    for (guint i = 0; i < libraries->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u.icd", folder, i);

        if (!g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, error))
            return FALSE;
    }

    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (guint i = 0; listing && i < libraries->len; i++) {
        g_autofree char *path = g_build_filename(folder, g_dir_read_name(listing), NULL);

        if (!g_file_set_contents_full(path, libraries->pdata[i], -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                      error))
            return FALSE;
    }
    return listing != NULL;
}

static ClaScratch *make_vendors(ClaExperiment experiment, GError **error)
{
    g_autoptr(GPtrArray) libraries = g_ptr_array_new();
    g_autoptr(ClaScratch) scratch = cla_scratch_new(error);

    for (guint i = 0; experiment.sdks && i < experiment.sdks->len; i++)
        g_ptr_array_add(libraries, ((const ClaSdk *) experiment.sdks->pdata[i])->library);
    if (experiment.library)
        g_ptr_array_add(libraries, (gpointer) experiment.library);
    return scratch && fill_folder(scratch->path, libraries, error) ? g_steal_pointer(&scratch)
                                                                   : NULL;
}

static GStrv make_environment(const ClaViewpoint *viewpoint, ClaExperiment experiment,
                              const ClaScratch *vendors)
{
    const char *loader = viewpoint->loader;
    GStrv environment = g_get_environ();

    for (char *const *setting = experiment.settings; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);

        environment = parts[1] ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                               : g_environ_unsetenv(environment, parts[0]);
    }
    if (vendors) {
        g_autofree char *folder = g_strconcat(vendors->path, "/", NULL);

        environment = g_environ_setenv(environment, "OCL_ICD_VENDORS", folder, TRUE);
        environment = g_environ_unsetenv(environment, "OCL_ICD_FILENAMES");
    }
    if (!loader)
        return environment;

    /* It then stands in for the one that the worker is linked with. */
    g_autofree char *preload =
        g_strjoin(":", loader, g_environ_getenv(environment, "LD_PRELOAD"), NULL);
    return g_environ_setenv(environment, "LD_PRELOAD", preload, TRUE);
}

static gboolean is_same(const ClaContext *a, const ClaContext *b)
{
    return cla_context_is_alike(a, b) && g_str_equal(a->platform, b->platform) &&
           g_str_equal(a->platform_version, b->platform_version) &&
           g_str_equal(a->driver, b->driver);
}

static void recognise(const ClaSight *sight, const ClaSystem *system, ClaContext *seen)
{
    cla_text_take(&seen->label, cla_context_sdk_label(seen));
    cla_text_set(&seen->hardware_name, seen->device);
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *known = system->contexts->pdata[i];

        if (!is_same(seen, known) || cla_sight_has(sight, known->id))
            continue;
        cla_text_set(&seen->id, known->id);
        cla_text_set(&seen->sdk, known->sdk);
        cla_text_set(&seen->label, known->label);
        cla_text_set(&seen->hardware, known->hardware);
        cla_text_set(&seen->hardware_name, known->hardware_name);
        cla_text_set(&seen->maker, known->maker);
        cla_text_set(&seen->architecture, known->architecture);
        return;
    }
}

static ClaWorkerReply ask(const ClaViewpoint *viewpoint, ClaExperiment experiment, GError **error)
{
    gboolean confined = experiment.sdks || experiment.library;
    g_autoptr(ClaScratch) vendors = confined ? make_vendors(experiment, error) : NULL;

    if ((confined && !vendors) ||
        g_cancellable_set_error_if_cancelled(viewpoint->cancellable, error))
        return (ClaWorkerReply){0};

    g_auto(GStrv) environment = make_environment(viewpoint, experiment, vendors);
    g_autoptr(ClaWorker) worker =
        cla_worker_start_unconfined(experiment.library, environment, error);
    if (!worker)
        return (ClaWorkerReply){0};
    return cla_worker_ask(worker, "survey", NULL, &(ClaDeadlineConfig){.cap = viewpoint->timeout},
                          NULL, viewpoint->cancellable);
}

ClaSight *cla_sight_take(const ClaViewpoint *viewpoint, ClaExperiment experiment)
{
    g_autoptr(GError) error = NULL;
    g_auto(ClaWorkerReply) reply = ask(viewpoint, experiment, &error);
    ClaSight *sight = g_new(ClaSight, 1);

    sight->outcome = reply.done ? cla_record_ref(reply.done) : cla_attempt_new();
    sight->contexts = g_ptr_array_new_with_free_func(cla_record_unref);
    if (error) {
        sight->outcome->ours = TRUE;
        cla_attempt_fail(sight->outcome, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
    }
    for (guint i = 0; reply.system && i < reply.system->contexts->len; i++) {
        recognise(sight, viewpoint->system, reply.system->contexts->pdata[i]);
        g_ptr_array_add(sight->contexts, cla_record_ref(reply.system->contexts->pdata[i]));
    }
    return sight;
}

void cla_sight_free(ClaSight *sight)
{
    cla_record_unref(sight->outcome);
    g_ptr_array_unref(sight->contexts);
    g_free(sight);
}

gboolean cla_sight_has_broken(const ClaSight *sight)
{
    return sight->outcome->status == CLA_STATUS_CRASHED ||
           sight->outcome->status == CLA_STATUS_TIMEOUT;
}

gboolean cla_sight_has(const ClaSight *sight, const char *id)
{
    for (guint i = 0; i < sight->contexts->len; i++)
        if (g_str_equal(((const ClaContext *) sight->contexts->pdata[i])->id, id))
            return TRUE;
    return FALSE;
}

gboolean cla_sight_has_all(const ClaSight *sight, const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        if (*context->id && !cla_sight_has(sight, context->id))
            return FALSE;
    }
    return TRUE;
}

/* A card that only an experiment has shown is known by its address, or else by its name. */
static gboolean has_card(const ClaSight *sight, const ClaContext *card)
{
    for (guint i = 0; i < sight->contexts->len; i++) {
        const ClaContext *seen = sight->contexts->pdata[i];

        if (*card->hardware ? g_str_equal(card->hardware, seen->hardware)
            : *card->pci    ? g_str_equal(card->pci, seen->pci)
                            : g_str_equal(card->device, seen->device))
            return TRUE;
    }
    return FALSE;
}

gboolean cla_sight_lacks_card(const ClaSight *sight, const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++)
        if (cla_context_is_card(contexts->pdata[i]) && !has_card(sight, contexts->pdata[i]))
            return TRUE;
    return FALSE;
}
