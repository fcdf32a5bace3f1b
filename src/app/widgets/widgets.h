/* Small things that many widgets need. Text is never taken as markup. */
#pragma once

#include <adwaita.h>

#define CLA_UI_RESOURCE(name) "/io/github/clarena/Clarena/" name

#define CLA_FOR_EACH_CHILD(child, widget)                                                          \
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(widget)); child;                 \
         child = gtk_widget_get_next_sibling(child))

/* Calls @handler with @observer, the signal's arguments and @source, while @observer lives. */
#define CLA_OBSERVE(source, signal, handler, observer)                                             \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), observer, G_CONNECT_SWAPPED)

/* A label at the start of its space, with the style class @style unless that is NULL. */
GtkWidget *cla_widgets_label(const char *text, const char *style);

/* As cla_widgets_label(), wrapping. */
GtkWidget *cla_widgets_paragraph(const char *text, const char *style);

/* A row for a boxed list. */
GtkWidget *cla_widgets_row(const char *title, const char *text);

/* What a screen reader calls @widget. */
void cla_widgets_name(gpointer widget, const char *name);

/* Names each button under @widget that has a mnemonic by its plain label. GTK 4.8 would give a
 * screen reader "_Run Run". The button of a drop-down gets that one's name. */
void cla_widgets_name_buttons(GtkWidget *widget);

/* Gives each page of the view switchers under @widget the width of its name. Equal widths would
 * leave no room for the longest. */
void cla_widgets_pack_switcher(GtkWidget *widget);

/* Keeps screen readers out of the pages that are not in view, in every stack under @widget. */
void cla_widgets_mute_hidden_pages(GtkWidget *widget);

/* Shows @error in a dialog over @widget's window. */
void cla_widgets_alert(gpointer widget, const char *heading, const GError *error);

/* Likewise for a text that is no error. The dialog lasts until it is closed. */
AdwMessageDialog *cla_widgets_tell(gpointer widget, const char *heading, const char *body);

/* Likewise, with a @command to copy. */
void cla_widgets_offer_command(gpointer widget, const char *heading, const char *body,
                               const char *command);

/* Asks for a line of text, and calls @accepted with @widget and that. */
void cla_widgets_ask(gpointer widget, const char *heading, const char *body, const char *field,
                     const char *text, const char *verb,
                     void (*accepted)(gpointer widget, const char *text));

/* Likewise with @fields of the caller's. @accepted gets @widget, the response and the dialog, which
 * lasts until it is closed. */
AdwMessageDialog *cla_widgets_ask_with(gpointer widget, const char *heading, const char *body,
                                       GtkWidget *fields, const char *verb, GCallback accepted);

/* An entry for such a dialog. */
GtkWidget *cla_widgets_field(const char *name, const char *text);

/* Asks before doing something, and calls @accepted with @window if the user agrees. */
void cla_widgets_confirm(GtkWindow *window, const char *heading, const char *body, const char *verb,
                         AdwResponseAppearance appearance, GCallback accepted);

/* Shows a plain message for a moment, over the overlay that @widget is or is in. The overlay owns
 * the result. */
AdwToast *cla_widgets_toast(gpointer widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts @text on the clipboard, and says with a toast that it is Markdown. */
void cla_widgets_copy(gpointer widget, const char *text);

/* Puts @dialog over @window, whose actions it can then activate, and shows it no larger than
 * that. */
void cla_widgets_present(gpointer dialog, gpointer window);

/* Sets @label's text and, since that may be cut short, its tooltip. */
void cla_widgets_set_line(GtkLabel *label, const char *text);

/* Replaces what @choices offers, and selects the entry at @selected. One entry needs no control. */
void cla_widgets_offer(GtkDropDown *choices, char *const *titles, guint selected);

/* Removes @child, which may be NULL, and all that follow it. */
void cla_widgets_remove_from(GtkBox *box, GtkWidget *child);
void cla_widgets_empty(GtkBox *box);

/* Gives @widget the look of a table's entry with the ClaStyle bits @style. */
void cla_widgets_set_style(gpointer widget, guint style);

/* Removes the rows of @list from the one at @first on. */
void cla_widgets_truncate(GtkListBox *list, guint first);

/* A flat button with only an icon, which is called @name. */
GtkWidget *cla_widgets_icon_button(const char *icon, const char *name);

/* Declares the signal "changed", which has no arguments. */
void cla_widgets_add_changed_signal(gpointer class);

/* Begins the handler of an action, which gets the window as @data. */
#define CLA_ACTION(name)                                                                           \
    static void name(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *value,           \
                     gpointer data)

void cla_widgets_enable_action(gpointer window, const char *name, gboolean enabled);
