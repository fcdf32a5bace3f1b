#include "engine/doctor/doctor.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/doctor/cards.h"
#include "engine/doctor/changes.h"
#include "engine/doctor/clashes.h"
#include "engine/doctor/launches.h"
#include "engine/doctor/loader.h"
#include "engine/doctor/program-findings.h"
#include "engine/doctor/unseen.h"
#include "engine/doctor/unusable.h"
#include "model/remote.h"
#include "present/text/packages.h"

#include <glib/gi18n.h>

#define GLANCE_SECONDS 10

typedef struct {
    ClaSystem *system;
    char **programs;
    double timeout;
} Request;

gboolean cla_doctor_finds_loader(void)
{
    g_autofree char *libraries = cla_library_read_cache();
    g_autofree char *loader = cla_library_find(libraries, CLA_LOADER);

    return loader != NULL;
}

static void report_nothing_found(ClaCheckup *checkup)
{
    const GPtrArray *sdks = checkup->viewpoint.system->sdks;
    g_autoptr(GString) text = g_string_new(sdks->len > 0 ? _("No SDK finds a device.")
                                                         : _("No OpenCL SDK is installed."));

    for (guint i = 0; i < sdks->len; i++) {
        const ClaSdk *sdk = sdks->pdata[i];

        cla_text_add_sentence(text, "%s: %s", sdk->id, cla_text_translate(sdk->detail));
    }
    cla_text_add_sentence(text, "%s", _("There is no GPU to be seen; PoCL computes on the CPU."));
    cla_checkup_report(checkup, CLA_SEVERITY_PROBLEM, "",
                       cla_package_command(CLA_PACKAGE_POCL, NULL, FALSE), "%s", text->str);
}

static void examine_other_loader(ClaCheckup *checkup, const ClaVendors *vendors, const char *loader)
{
    g_autofree char *caveat = g_strdup_printf(
        _("That holds for those that open %s, as OpenCV does: it is another loader than %s."),
        loader, CLA_LOADER);
    ClaCheckup other = *checkup;

    other.viewpoint.loader = loader;
    other.sight = checkup->link_sight;
    other.caveat = caveat;
    cla_unseen_examine(&other, vendors);
    checkup->explained = other.explained;
}

static void examine_machine(ClaCheckup *checkup, const char *other_loader)
{
    g_autoptr(ClaVendors) vendors = cla_vendors_read(checkup->viewpoint.system, checkup->libraries);

    cla_launches_examine(checkup);
    cla_loader_examine(checkup);
    if (cla_sight_has_broken(checkup->sight))
        cla_clashes_explain_crash(checkup, vendors);
    else
        cla_unseen_examine(checkup, vendors);
    if (other_loader && !cla_sight_has_broken(checkup->sight))
        examine_other_loader(checkup, vendors, other_loader);
    if (checkup->sight->contexts->len > 0)
        cla_clashes_examine_cxx(checkup);
    cla_unusable_examine(checkup);
    cla_cards_examine(checkup);
    if (checkup->viewpoint.system->contexts->len == 0 &&
        cla_checkup_get_worst(checkup) < CLA_SEVERITY_PROBLEM)
        report_nothing_found(checkup);
    if (cla_checkup_get_worst(checkup) >= CLA_SEVERITY_WARNING)
        cla_changes_examine(checkup);
}

static int compare_severities(gconstpointer a, gconstpointer b)
{
    return (int) ((const ClaFinding *) a)->severity - (int) ((const ClaFinding *) b)->severity;
}

/* What programs see through each name of the loader. */
typedef struct {
    char *libraries;
    char *loader;       /* NULL if there is none */
    char *other_loader; /* likewise */
    ClaViewpoint viewpoint;
    ClaSight *sight;
    ClaSight *link_sight; /* the same one, unless there is another loader */
} Look;

static void clear_look(Look *look)
{
    if (look->link_sight != look->sight)
        cla_sight_free(look->link_sight);
    cla_sight_free(look->sight);
    g_free(look->libraries);
    g_free(look->loader);
    g_free(look->other_loader);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Look, clear_look)

static Look take_look(const ClaSystem *system, double timeout, GCancellable *cancellable)
{
    Look look = {.libraries = cla_library_read_cache()};

    look.loader = cla_library_find(look.libraries, CLA_LOADER);
    look.other_loader = cla_sight_find_other_loader(look.libraries);
    look.viewpoint =
        (ClaViewpoint){system, cla_sight_choose_loader(look.loader), timeout, cancellable};
    look.sight = look.loader ? cla_sight_take(&look.viewpoint, (ClaExperiment){0})
                             : g_memdup2(&(ClaSight){cla_attempt_new(), g_ptr_array_new()},
                                         sizeof(ClaSight));
    look.link_sight = look.sight;
    if (look.other_loader)
        look.link_sight = cla_sight_take(
            &(ClaViewpoint){system, look.other_loader, timeout, cancellable}, (ClaExperiment){0});
    return look;
}

static void examine(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                    GCancellable *cancellable)
{
    const Request *request = data;
    g_auto(Look) look = take_look(request->system, request->timeout, cancellable);

    if (look.sight->outcome->ours) {
        g_task_return_new_error(task, CLA_ERROR, CLA_ERROR_FAULT, "%s",
                                look.sight->outcome->detail);
        return;
    }

    ClaDoctorReport *report = g_new(ClaDoctorReport, 1);
    report->document = cla_document_new(NULL, CLA_DEPTH_ANSWERS, NULL);

    ClaCheckup checkup = {look.viewpoint,
                          look.libraries,
                          look.sight,
                          look.link_sight,
                          report->document,
                          .explained = g_new0(char *, 1),
                          .failing = g_new0(char *, 1),
                          .not_in_cxx = g_new0(char *, 1)};
    ClaSection *section =
        cla_document_begin(report->document, CLA_DEPTH_ANSWERS, _("This machine"));
    if (look.loader)
        examine_machine(&checkup, look.other_loader);
    else
        cla_loader_report_missing(&checkup);
    g_array_sort(section->findings, compare_severities);
    cla_document_begin(report->document, CLA_DEPTH_ANSWERS, _("Programs"));
    report->verdicts = cla_program_findings_add(&checkup, request->programs);
    cla_document_finish(report->document);
    g_strfreev(checkup.explained);
    g_strfreev(checkup.failing);
    g_strfreev(checkup.not_in_cxx);
    g_task_return_pointer(task, report, (GDestroyNotify) cla_doctor_report_free);
}

static void free_request(gpointer data)
{
    Request *request = data;

    cla_record_unref(request->system);
    g_strfreev(request->programs);
    g_free(request);
}

void cla_doctor_examine_async(const ClaSystem *system, char *const *programs, double timeout,
                              GCancellable *cancellable, GAsyncReadyCallback done, gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, data);
    Request request = {system ? cla_remote_own_system(system, "") : cla_system_new(),
                       programs ? g_strdupv((char **) programs) : g_new0(char *, 1), timeout};

    g_task_set_task_data(task, g_memdup2(&request, sizeof request), free_request);
    g_task_run_in_thread(task, examine);
}

ClaDoctorReport *cla_doctor_examine_finish(GAsyncResult *result, GError **error)
{
    g_return_val_if_fail(G_IS_TASK(result), NULL);

    return g_task_propagate_pointer(G_TASK(result), error);
}

void cla_doctor_report_free(ClaDoctorReport *report)
{
    cla_document_unref(report->document);
    g_ptr_array_unref(report->verdicts);
    g_free(report);
}

GStrv cla_doctor_list_unseen(const ClaSystem *system)
{
    g_return_val_if_fail(system != NULL, NULL);

    g_autoptr(ClaSystem) own = cla_remote_own_system(system, "");
    GStrv ids = g_new0(char *, 1);

    if (own->contexts->len == 0)
        return ids;

    g_auto(Look) look = take_look(own, GLANCE_SECONDS, NULL);
    for (guint i = 0; i < own->contexts->len && !look.sight->outcome->ours; i++) {
        const char *id = ((const ClaContext *) own->contexts->pdata[i])->id;

        if (!cla_sight_has(look.sight, id) || !cla_sight_has(look.link_sight, id))
            cla_text_append(&ids, id);
    }
    return ids;
}
