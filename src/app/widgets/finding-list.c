#include "app/widgets/finding-list.h"

#include "app/widgets/severity-icon.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

static void copy_cure(GtkWidget *button, GtkLabel *cure)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(button), gtk_label_get_text(cure));
    cla_widgets_toast(button, "%s", _("Command copied"));
}

/* The button that takes the place of a finding's command; or NULL. */
static GtkWidget *new_action(const ClaFinding *finding)
{
    static const struct {
        const char *label;
        const char *action;
    } ways[CLA_ACTIONS] = {
        [CLA_ACTION_CHECK] = {N_("Check Now"), "win.check"},
        [CLA_ACTION_RUN_AGAIN] = {N_("Repeat This Hunt"), "win.run-again"},
        [CLA_ACTION_NAME_RESULTS] = {N_("Name Result Files…"), "win.try"},
        [CLA_ACTION_ASK_DOCTOR] = {N_("Ask the Doctor"), "win.doctor"},
        [CLA_ACTION_CAPTURE] = {N_("Capture Its Kernels…"), "win.capture-tried"},
    };

    if (!ways[finding->action].label)
        return NULL;

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _(ways[finding->action].label),
                                     "halign", GTK_ALIGN_START, NULL);

    if (finding->action == CLA_ACTION_CAPTURE)
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", finding->row->context->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), ways[finding->action].action);
    return button;
}

static GtkWidget *new_row(const ClaFinding *finding)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 12, "css-classes",
                                  (const char *[]){"answer", NULL}, NULL);
    GtkWidget *texts =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand",
                     TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    GtkWidget *icon =
        g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkWidget *action = new_action(finding);

    cla_severity_icon_set(GTK_IMAGE(icon), finding);
    gtk_box_append(GTK_BOX(box), icon);
    gtk_box_append(GTK_BOX(box), texts);
    gtk_box_append(GTK_BOX(texts), cla_widgets_paragraph(finding->text, NULL));
    if (action) {
        gtk_label_set_wrap(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(action))), TRUE);
        gtk_box_append(GTK_BOX(texts), action);
    } else if (finding->cure) {
        GtkWidget *cure = cla_widgets_paragraph(finding->cure, "monospace");
        GtkWidget *button = cla_widgets_icon_button("edit-copy-symbolic", _("Copy the command"));

        gtk_widget_add_css_class(cure, "caption");
        gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       finding->cure, -1);
        g_signal_connect(button, "clicked", G_CALLBACK(copy_cure), cure);
        gtk_box_append(GTK_BOX(texts), cure);
        gtk_box_append(GTK_BOX(box), button);
    }

    /* It takes the focus, so that a screen reader comes to it. */
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", box, NULL);

    cla_widgets_name(row, finding->text);
    return row;
}

GtkWidget *cla_finding_list_new(const GPtrArray *findings, const char *name)
{
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "css-classes", (const char *[]){"boxed-list", NULL}, NULL);

    cla_widgets_name(list, name);
    for (guint i = 0; i < findings->len; i++)
        gtk_list_box_append(list, new_row(findings->pdata[i]));
    return GTK_WIDGET(list);
}
