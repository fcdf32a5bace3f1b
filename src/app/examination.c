#include "app/examination.h"

#include "app/widgets/widgets.h"
#include "engine/doctor/doctor.h"

#include <glib/gi18n.h>

struct _ClaExamination {
    GObject parent;
    const ClaRunState *state;  /* NULL once it is closed */
    GCancellable *cancellable; /* NULL unless it is going on */
    ClaDocument *findings;     /* once it has ended, there is one of these two */
    GError *error;
};

G_DEFINE_FINAL_TYPE(ClaExamination, cla_examination, G_TYPE_OBJECT)

static void on_examined(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaDoctorReport) report = cla_doctor_examine_finish(result, &error);
    g_autoptr(ClaExamination) self = data;

    g_application_release(g_application_get_default());
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_clear_object(&self->cancellable);
    cla_document_set(&self->findings, report ? report->document : NULL);
    self->error = g_steal_pointer(&error);
    g_signal_emit_by_name(self, "changed");
}

static void begin(ClaExamination *self)
{
    self->cancellable = g_cancellable_new();
    g_application_hold(g_application_get_default());
    cla_doctor_examine_async(self->state->system, NULL, self->state->discovery->timeout,
                             self->cancellable, on_examined, g_object_ref(self));
}

static void stop(ClaExamination *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
}

ClaDocument *cla_examination_ask(ClaExamination *self, const char **status)
{
    g_return_val_if_fail(CLA_IS_EXAMINATION(self) && status != NULL, NULL);

    *status = self->error ? self->error->message : "";
    if (self->findings || self->error || !self->state)
        return self->findings;
    *status = self->state->phase == CLA_PHASE_RUNNING
                  ? _("The doctor waits until the run has ended.")
                  : _("Looking at what other programs see…");
    if (self->state->phase == CLA_PHASE_IDLE && self->state->system && !self->cancellable)
        begin(self);
    return NULL;
}

static void forget(ClaExamination *self)
{
    cla_document_set(&self->findings, NULL);
    g_clear_error(&self->error);
}

static void on_phase_changed(ClaExamination *self)
{
    if (self->state->phase != CLA_PHASE_IDLE)
        stop(self);
    if (self->state->phase == CLA_PHASE_DISCOVERING)
        forget(self);
    g_signal_emit_by_name(self, "changed");
}

ClaExamination *cla_examination_new(ClaRunController *controller)
{
    ClaExamination *self = g_object_new(cla_examination_get_type(), NULL);

    self->state = cla_run_controller_get_state(controller);
    CLA_OBSERVE(controller, "changed", on_phase_changed, self);
    return self;
}

void cla_examination_close(ClaExamination *self)
{
    g_return_if_fail(CLA_IS_EXAMINATION(self));

    stop(self);
    self->state = NULL;
}

static void finalize(GObject *object)
{
    forget(CLA_EXAMINATION(object));
    G_OBJECT_CLASS(cla_examination_parent_class)->finalize(object);
}

static void cla_examination_class_init(ClaExaminationClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
}

static void cla_examination_init(G_GNUC_UNUSED ClaExamination *self)
{
}
