#include "app/overview/answer-row.h"

#include "app/widgets/failure-list.h"
#include "app/widgets/severity-icon.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

#define GAP 10
#define SIGN_WIDTH 30
#define LEAST_WIDTH 200
#define NATURAL_WIDTH 320

/* With less than this for the text, the button goes below. */
#define LEAST_TEXT_WIDTH 280

struct _ClaAnswerRow {
    GtkWidget parent;
    GtkWidget *sign;
    GtkWidget *text;
    GtkWidget *button;
    ClaDocument *document;
    const ClaFinding *finding;
    GtkWidget *way; /* to the page that the finding is from, unless that is this one */
};

G_DEFINE_FINAL_TYPE(ClaAnswerRow, cla_answer_row, GTK_TYPE_WIDGET)

static int find_size(GtkWidget *child, GtkOrientation orientation, int other)
{
    int natural = 0;

    gtk_widget_measure(child, orientation, other, NULL, &natural, NULL, NULL);
    return natural;
}

/* Returns the height that they take. */
static int lay_out(const ClaAnswerRow *self, int width, GtkAllocation *text, GtkAllocation *button)
{
    *button =
        (GtkAllocation){SIGN_WIDTH, 0, find_size(self->button, GTK_ORIENTATION_HORIZONTAL, -1),
                        find_size(self->button, GTK_ORIENTATION_VERTICAL, -1)};

    int room = width - SIGN_WIDTH;
    gboolean beside = button->width == 0 || room - button->width - GAP >= LEAST_TEXT_WIDTH;

    *text = (GtkAllocation){SIGN_WIDTH, 0, beside ? room - button->width - GAP : room, 0};
    text->height = find_size(self->text, GTK_ORIENTATION_VERTICAL, text->width);
    if (!beside) {
        button->y = text->height + GAP / 2;
        return button->y + button->height;
    }

    int height = MAX(text->height, button->height);
    text->y = (height - text->height) / 2;
    button->x = width - button->width;
    button->y = (height - button->height) / 2;
    return height;
}

static GtkSizeRequestMode get_request_mode(G_GNUC_UNUSED GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int width, int *least,
                    int *natural, int *least_baseline, int *natural_baseline)
{
    GtkAllocation text;
    GtkAllocation button;

    *least_baseline = *natural_baseline = -1;
    *least = LEAST_WIDTH;
    *natural = NATURAL_WIDTH;
    if (orientation == GTK_ORIENTATION_VERTICAL)
        *least = *natural =
            lay_out(CLA_ANSWER_ROW(widget), width < 0 ? G_MAXSHORT : width, &text, &button);
}

static void allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height,
                     G_GNUC_UNUSED int baseline)
{
    const ClaAnswerRow *self = CLA_ANSWER_ROW(widget);
    GtkAllocation text;
    GtkAllocation button;

    lay_out(self, width, &text, &button);

    int first_line = find_size(self->text, GTK_ORIENTATION_VERTICAL, G_MAXSHORT);
    int side = find_size(self->sign, GTK_ORIENTATION_VERTICAL, -1);

    gtk_widget_size_allocate(
        self->sign, &(GtkAllocation){0, text.y + (first_line - side) / 2, SIGN_WIDTH - GAP, side},
        -1);
    gtk_widget_size_allocate(self->text, &text, -1);
    if (gtk_widget_get_visible(self->button))
        gtk_widget_size_allocate(self->button, &button, -1);
}

/* Only the doctor's cures mend something. */
static gboolean has_cure(const ClaAnswerRow *self)
{
    return self->finding->cure && !self->finding->action && !self->document->analysis;
}

static void act(ClaAnswerRow *self)
{
    const ClaFinding *finding = self->finding;

    if (has_cure(self))
        cla_widgets_offer_command(self, _("The Cure"), finding->text, finding->cure);
    else if (finding->advice && finding->cure)
        cla_widgets_offer_command(
            self, _("How to Use It"),
            _("Started with this command, a program sees no other SDK and no other device."),
            finding->cure);
    else if (self->way)
        g_signal_emit_by_name(self->way, "clicked");
    else if (finding->action == CLA_ACTION_SHOW_FIGURE)
        g_signal_emit_by_name(self, "show-figure", finding->row);
    else
        cla_failure_dialog_show(self, self->document->analysis, finding->row);
}

/* NULL if it has none. */
static const char *name_action(const ClaAnswerRow *self)
{
    const ClaFinding *finding = self->finding;

    if (has_cure(self))
        return _("Show the Cure");
    if (finding->advice && finding->cure)
        return _("How to Use It");
    if (self->way)
        return finding->severity >= CLA_SEVERITY_WARNING ? _("Details") : NULL;
    if (finding->action == CLA_ACTION_SHOW_FAILURES)
        return _("Report…");
    return finding->action == CLA_ACTION_SHOW_FIGURE ? _("Details") : NULL;
}

static void fill(ClaAnswerRow *self, const ClaFinding *finding)
{
    gboolean starred = finding->advice && finding->severity == CLA_SEVERITY_NOTE;
    gboolean large = finding->leads && (starred || finding->severity == CLA_SEVERITY_GOOD);
    const char *style = finding->advice ? "heading" : NULL;

    self->finding = finding;
    cla_severity_icon_set(GTK_IMAGE(self->sign), finding);
    gtk_image_set_pixel_size(GTK_IMAGE(self->sign), large ? SIGN_WIDTH - GAP : -1);
    g_object_set(self->text, "label", finding->text, "css-classes",
                 (const char *[]){large ? "title-4" : style, NULL}, NULL);

    const char *action = name_action(self);

    g_object_set(self->button, "label", action ? action : "", "visible", action != NULL, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, finding->text, -1);
}

static void pass_on(gpointer owner, const ClaRow *row)
{
    g_signal_emit_by_name(owner, "show-figure", row);
}

/* The rows stay, so that the keyboard's focus does during a run. */
void cla_answer_rows_fill(GtkBox *box, ClaDocument *document, const GPtrArray *findings,
                          gpointer owner)
{
    g_return_if_fail(GTK_IS_BOX(box));

    GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(box));

    /* A hidden box would keep its old size for the new rows. */
    gtk_widget_set_visible(GTK_WIDGET(box), findings->len > 0);
    for (guint i = 0; i < findings->len; i++, row = gtk_widget_get_next_sibling(row)) {
        if (!row) {
            row = g_object_new(cla_answer_row_get_type(), NULL);
            gtk_box_append(box, row);
            if (GTK_IS_BUTTON(owner))
                CLA_ANSWER_ROW(row)->way = owner;
            else
                CLA_OBSERVE(row, "show-figure", pass_on, owner);
        }
        cla_document_set(&CLA_ANSWER_ROW(row)->document, document);
        fill(CLA_ANSWER_ROW(row), findings->pdata[i]);
    }
    cla_widgets_remove_from(box, row);
}

static void dispose(GObject *object)
{
    ClaAnswerRow *self = CLA_ANSWER_ROW(object);

    g_clear_pointer(&self->sign, gtk_widget_unparent);
    g_clear_pointer(&self->text, gtk_widget_unparent);
    g_clear_pointer(&self->button, gtk_widget_unparent);
    cla_document_set(&self->document, NULL);
    G_OBJECT_CLASS(cla_answer_row_parent_class)->dispose(object);
}

static void cla_answer_row_class_init(ClaAnswerRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->size_allocate = allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    g_signal_new("show-figure", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void cla_answer_row_init(ClaAnswerRow *self)
{
    self->sign =
        g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    self->text = cla_widgets_paragraph("", NULL);
    self->button = gtk_button_new();
    gtk_widget_set_parent(self->sign, GTK_WIDGET(self));
    gtk_widget_set_parent(self->text, GTK_WIDGET(self));
    gtk_widget_set_parent(self->button, GTK_WIDGET(self));
    CLA_OBSERVE(self->button, "clicked", act, self);
}
