#include "app/widgets/widgets.h"

#include "base/name-table.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define MAX_CHOICE_CHARACTERS 40
#define LEAST_CHARACTERS 12

GtkWidget *cla_widgets_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);

    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *cla_widgets_paragraph(const char *text, const char *style)
{
    GtkWidget *label = cla_widgets_label(text, style);

    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
    /* GTK finds the least width by laying the text out in it, which is slow if that is 0. */
    gtk_label_set_width_chars(GTK_LABEL(label), LEAST_CHARACTERS);
    return label;
}

GtkWidget *cla_widgets_row(const char *title, const char *text)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

    g_object_set(row, "title", title, "subtitle", text, NULL);
    return row;
}

void cla_widgets_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void cla_widgets_name_buttons(GtkWidget *widget)
{
    GtkWidget *label = GTK_IS_BUTTON(widget) ? gtk_button_get_child(GTK_BUTTON(widget)) : NULL;

    if (GTK_IS_LABEL(label) && gtk_label_get_use_underline(GTK_LABEL(label))) {
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
        cla_widgets_name(widget, gtk_label_get_text(GTK_LABEL(label)));
    }
    if (GTK_IS_DROP_DOWN(widget))
        gtk_accessible_update_relation(GTK_ACCESSIBLE(gtk_widget_get_first_child(widget)),
                                       GTK_ACCESSIBLE_RELATION_LABELLED_BY, widget, NULL, -1);
    CLA_FOR_EACH_CHILD (child, widget)
        cla_widgets_name_buttons(child);
}

void cla_widgets_pack_switcher(GtkWidget *widget)
{
    GtkLayoutManager *layout = gtk_widget_get_layout_manager(widget);

    if (ADW_IS_VIEW_SWITCHER(widget) && GTK_IS_BOX_LAYOUT(layout))
        gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(layout), FALSE);
    if (GTK_IS_LABEL(widget))
        gtk_label_set_ellipsize(GTK_LABEL(widget), PANGO_ELLIPSIZE_NONE);
    CLA_FOR_EACH_CHILD (child, widget)
        cla_widgets_pack_switcher(child);
}

static void mute_others(GtkWidget *stack)
{
    g_autoptr(GtkWidget) shown = NULL;

    g_object_get(stack, "visible-child", &shown, NULL);
    CLA_FOR_EACH_CHILD (page, stack)
        gtk_accessible_update_state(GTK_ACCESSIBLE(page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                    page != shown, -1);
}

void cla_widgets_mute_hidden_pages(GtkWidget *widget)
{
    if (GTK_IS_STACK(widget) || ADW_IS_VIEW_STACK(widget)) {
        g_signal_connect(widget, "notify::visible-child", G_CALLBACK(mute_others), NULL);
        mute_others(widget);
    }
    CLA_FOR_EACH_CHILD (child, widget)
        cla_widgets_mute_hidden_pages(child);
}

static void present_message(AdwMessageDialog *dialog)
{
    cla_widgets_name_buttons(GTK_WIDGET(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
}

AdwMessageDialog *cla_widgets_tell(gpointer widget, const char *heading, const char *body)
{
    g_autofree char *line = cla_text_line(body);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, line));

    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    present_message(dialog);
    return dialog;
}

void cla_widgets_alert(gpointer widget, const char *heading, const GError *error)
{
    cla_widgets_tell(widget, heading, error->message);
}

static void copy_command(GtkLabel *command)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(command)),
                           gtk_label_get_text(command));
}

void cla_widgets_offer_command(gpointer widget, const char *heading, const char *body,
                               const char *command)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, body));
    GtkWidget *label = cla_widgets_paragraph(command, "monospace");

    adw_message_dialog_set_extra_child(dialog, label);
    adw_message_dialog_add_responses(dialog, "close", _("_Close"), "copy", _("C_opy"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "copy", ADW_RESPONSE_SUGGESTED);
    CLA_OBSERVE(dialog, "response::copy", copy_command, label);
    present_message(dialog);
}

static void on_answered(gpointer widget, G_GNUC_UNUSED const char *response,
                        AdwMessageDialog *dialog)
{
    void (*accepted)(gpointer, const char *) = g_object_get_data(G_OBJECT(dialog), "accepted");

    accepted(widget,
             gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))));
}

GtkWidget *cla_widgets_field(const char *name, const char *text)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "placeholder-text", name,
                                    "activates-default", TRUE, NULL);

    cla_widgets_name(entry, name);
    return entry;
}

AdwMessageDialog *cla_widgets_ask_with(gpointer widget, const char *heading, const char *body,
                                       GtkWidget *fields, const char *verb, GCallback accepted)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, body));

    adw_message_dialog_set_extra_child(dialog, fields);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "accept", verb, NULL);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    CLA_OBSERVE(dialog, "response::accept", accepted, widget);
    present_message(dialog);
    return dialog;
}

void cla_widgets_ask(gpointer widget, const char *heading, const char *body, const char *field,
                     const char *text, const char *verb,
                     void (*accepted)(gpointer widget, const char *text))
{
    GtkWidget *entry = cla_widgets_field(field, text);
    AdwMessageDialog *dialog =
        cla_widgets_ask_with(widget, heading, body, entry, verb, G_CALLBACK(on_answered));

    g_object_set_data(G_OBJECT(dialog), "accepted", accepted);
    gtk_widget_grab_focus(entry);
}

void cla_widgets_confirm(GtkWindow *window, const char *heading, const char *body, const char *verb,
                         AdwResponseAppearance appearance, GCallback accepted)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, heading, body));

    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "accept", verb, NULL);
    adw_message_dialog_set_response_appearance(dialog, "accept", appearance);
    g_signal_connect_object(dialog, "response::accept", accepted, window, G_CONNECT_SWAPPED);
    present_message(dialog);
}

AdwToast *cla_widgets_toast(gpointer widget, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *line = cla_text_line(text);
    g_autofree char *markup = g_markup_escape_text(line, -1);
    AdwToast *toast =
        g_object_new(ADW_TYPE_TOAST, "title", markup, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);

    adw_toast_overlay_add_toast(
        ADW_TOAST_OVERLAY(gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY)), toast);
    return toast;
}

void cla_widgets_copy(gpointer widget, const char *text)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
    cla_widgets_toast(widget, "%s", _("Copied as Markdown"));
}

void cla_widgets_present(gpointer dialog, gpointer window)
{
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(dialog, &width, &height);
    gtk_window_set_default_size(dialog, MIN(width, gtk_widget_get_width(window)),
                                MIN(height, gtk_widget_get_height(window)));
    gtk_widget_insert_action_group(dialog, "win", window);
    gtk_window_set_transient_for(dialog, window);
    gtk_window_set_destroy_with_parent(dialog, TRUE);
    cla_widgets_name_buttons(dialog);
    gtk_window_present(dialog);
}

void cla_widgets_set_line(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text)) {
        gtk_label_set_text(label, text);
        gtk_widget_set_tooltip_text(GTK_WIDGET(label), text);
    }
}

void cla_widgets_offer(GtkDropDown *choices, char *const *titles, guint selected)
{
    g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
    guint count = 0;

    for (; titles[count]; count++)
        gtk_string_list_take(list, cla_text_shorten(titles[count], MAX_CHOICE_CHARACTERS));
    gtk_drop_down_set_model(choices, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(choices, selected < count ? selected : 0);
    gtk_widget_set_visible(GTK_WIDGET(choices), count > 1);
}

void cla_widgets_remove_from(GtkBox *box, GtkWidget *child)
{
    for (GtkWidget *next = NULL; child; child = next) {
        next = gtk_widget_get_next_sibling(child);
        gtk_box_remove(box, child);
    }
}

void cla_widgets_empty(GtkBox *box)
{
    cla_widgets_remove_from(box, gtk_widget_get_first_child(GTK_WIDGET(box)));
}

void cla_widgets_set_style(gpointer widget, guint style)
{
    static const char *const classes[] = {"numeric", "best",   "dim-label", "error",
                                          "success", "marked", NULL};
    g_autofree char *names = cla_name_join_bits(classes, style, " ");
    g_auto(GStrv) list = g_strsplit(names, " ", -1);

    gtk_widget_set_css_classes(widget, (const char **) list);
}

void cla_widgets_truncate(GtkListBox *list, guint first)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, (int) first));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

GtkWidget *cla_widgets_icon_button(const char *icon, const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name,
                                     "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

    cla_widgets_name(button, name);
    return button;
}

void cla_widgets_add_changed_signal(gpointer class)
{
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

void cla_widgets_enable_action(gpointer window, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(window, name)), enabled);
}
