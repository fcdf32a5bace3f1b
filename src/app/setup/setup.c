#include "app/setup/setup.h"

#include "app/settings.h"
#include "app/setup/chosen-plan.h"
#include "app/widgets/widgets.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/measure/measure.h"
#include "engine/storage/resume.h"
#include "engine/typed-plan.h"
#include "present/text/caption.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

struct _ClaSetup {
    GObject parent;
    ClaRunController *controller;
    ClaInputs *inputs[CLA_INPUT_KINDS];
    ClaPreview previews[CLA_VIEWS]; /* each has a text once it has been worked out */
};

G_DEFINE_FINAL_TYPE(ClaSetup, cla_setup, G_TYPE_OBJECT)

static gboolean add_matrices(ClaSetup *self, ClaPlan *plan, GPtrArray *matrices, GError **error)
{
    const GPtrArray *inputs = cla_inputs_list(self->inputs[CLA_INPUT_MATRIX]);

    for (guint i = 0; i < inputs->len; i++) {
        ClaMatrix *matrix = ((ClaInput *) inputs->pdata[i])->matrix;

        if (!matrix)
            return cla_fail(error, CLA_ERROR_INPUT, "%s", _("Reading the matrix…"));
        cla_plan_add_matrix(plan, matrix->info);
        g_ptr_array_add(matrices, cla_matrix_ref(matrix));
    }
    return TRUE;
}

/* They are named and not counted, since a benchmark gives as many results as it has cases. */
static void add_benchmarks(GString *text, const ClaPlan *plan, const ClaSystem *system)
{
    g_auto(GStrv) families = g_new0(char *, 1);
    g_autofree char *time = cla_text_estimate(cla_measure_guess_seconds(plan, system));
    gboolean takes_matrix = FALSE;

    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];
        g_autofree char *family = cla_caption_family(benchmark->family);

        if (!cla_plan_has_benchmark(plan, benchmark))
            continue;
        cla_text_append_once(&families, family);
        takes_matrix |= benchmark->takes_matrix;
    }

    g_autofree char *list = g_strjoinv(", ", families);

    if (*plan->families || *plan->benchmarks)
        g_string_append_printf(text, " · %s", list);
    if (plan->matrices->len > 0)
        g_string_append_printf(text, " · %s",
                               takes_matrix ? _("your matrices")
                                            : _("not your matrices, which need Sparse"));
    g_string_append(text, " · ");
    g_string_append_printf(text, _("about %s, plus time to compile"), time);
}

static void add_load(GString *text, const ClaPlan *plan, const ClaSystem *system,
                     const GPtrArray *contexts)
{
    g_autofree char *duration = cla_text_duration(plan->duration);
    g_auto(GStrv) names = g_new0(char *, contexts->len + 1);

    for (guint i = 0; i < contexts->len; i++)
        names[i] = cla_caption_device(system, contexts->pdata[i]);

    g_autofree char *list = cla_hosts_abridge(names);

    g_string_append_printf(text, contexts->len > 1 ? _("%s on each of %s") : _("%s on %s"),
                           duration, list);
}

static char *describe(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(plan, system);
    GString *text = g_string_append(g_string_new(cla_plan_label(plan)), " · ");
    ClaView view = cla_view_of_plan(plan);

    if (cla_views[view].takes_duration)
        add_load(text, plan, system, contexts);
    else
        g_string_append_printf(text, ngettext("%u context", "%u contexts", contexts->len),
                               contexts->len);
    if (cla_chosen_plan_takes_kernels(view))
        g_string_append_printf(text, " · %s", _("only your kernels"));
    else if (cla_views[view].takes_preset)
        add_benchmarks(text, plan, system);
    return g_string_free(text, FALSE);
}

static void work_out(ClaSetup *self, ClaView view, ClaPreview *preview)
{
    const ClaSystem *system = cla_run_controller_get_state(self->controller)->system;
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;
    gboolean takes_matrices = cla_views[view].takes_preset && !cla_chosen_plan_takes_kernels(view);

    cla_plan_set_kind(plan, cla_views[view].kind);
    preview->matrices = g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    if (!system || system->contexts->len == 0) {
        preview->text = g_strdup("");
    } else if ((!takes_matrices || add_matrices(self, plan, preview->matrices, &error)) &&
               cla_chosen_plan_fill(plan, system, &error)) {
        preview->text = describe(plan, system);
        preview->plan = g_steal_pointer(&plan);
    } else {
        preview->text = cla_text_line(error->message);
    }
}

const ClaPreview *cla_setup_get_preview(ClaSetup *self, ClaView view)
{
    g_return_val_if_fail(CLA_IS_SETUP(self), NULL);

    if (!self->previews[view].text)
        work_out(self, view, &self->previews[view]);
    return &self->previews[view];
}

GPtrArray *cla_setup_find_matrices(ClaSetup *self, const ClaPlan *plan, GError **error)
{
    g_return_val_if_fail(CLA_IS_SETUP(self), NULL);

    g_autoptr(ClaPlan) given = cla_plan_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    if (plan->matrices->len > 0 && !add_matrices(self, given, all, error))
        return NULL;
    for (guint i = 0; i < plan->matrices->len; i++) {
        const ClaMatrixInfo *wanted = plan->matrices->pdata[i];
        int place = cla_resume_find_matrix(wanted, given->matrices, NULL);

        if (place < 0) {
            cla_fail(error, CLA_ERROR_INPUT,
                     _("It needs the matrix %s, as it was then. Add that file in Set Up."),
                     wanted->name);
            return NULL;
        }
        g_ptr_array_add(found, all->pdata[place]);
    }
    return cla_matrices_keep(found);
}

static void forget(ClaSetup *self)
{
    for (ClaPreview *each = self->previews; each < self->previews + CLA_VIEWS; each++) {
        g_clear_pointer(&each->plan, cla_record_unref);
        g_clear_pointer(&each->matrices, g_ptr_array_unref);
        g_clear_pointer(&each->text, g_free);
    }
}

static void announce_change(ClaSetup *self)
{
    forget(self);
    g_signal_emit_by_name(self, "changed");
}

static void on_settings_changed(ClaSetup *self)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_auto(GStrv) hosts = cla_settings_list(CLA_HOSTS_SETTING);

    cla_chosen_plan_fill_discovery(plan, NULL);
    for (char **host = hosts; *host; host++)
        cla_typed_plan_add_hosts(plan, *host, NULL);
    cla_run_controller_set_discovery(self->controller, plan);
    announce_change(self);
}

ClaSetup *cla_setup_new(ClaRunController *controller)
{
    ClaSetup *self = g_object_new(cla_setup_get_type(), NULL);

    self->controller = g_object_ref(controller);
    for (ClaInputKind kind = 0; kind < CLA_INPUT_KINDS; kind++) {
        self->inputs[kind] = cla_inputs_new(kind);
        CLA_OBSERVE(self->inputs[kind], "changed", announce_change, self);
    }
    CLA_OBSERVE(controller, "system-changed", announce_change, self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", on_settings_changed, self);
    on_settings_changed(self);
    return self;
}

ClaRunController *cla_setup_get_controller(ClaSetup *self)
{
    g_return_val_if_fail(CLA_IS_SETUP(self), NULL);

    return self->controller;
}

ClaInputs *cla_setup_get_inputs(ClaSetup *self, ClaInputKind kind)
{
    g_return_val_if_fail(CLA_IS_SETUP(self), NULL);

    return self->inputs[kind];
}

static void finalize(GObject *object)
{
    ClaSetup *self = CLA_SETUP(object);

    forget(self);
    for (ClaInputKind kind = 0; kind < CLA_INPUT_KINDS; kind++)
        g_object_unref(self->inputs[kind]);
    g_object_unref(self->controller);
    G_OBJECT_CLASS(cla_setup_parent_class)->finalize(object);
}

static void cla_setup_class_init(ClaSetupClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
}

static void cla_setup_init(G_GNUC_UNUSED ClaSetup *self)
{
}
