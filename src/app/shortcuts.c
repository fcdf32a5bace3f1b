#include "app/shortcuts.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

typedef struct {
    const char *title;
    const char *action;  /* NULL where a widget takes the key itself */
    const char *keys[5]; /* with none, the title heads a group */
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Running"), NULL, {NULL}},
    {N_("Start a run"), "win.run", {"<Control>r"}},
    {N_("Run again"), "win.run-again", {"<Control><Shift>r"}},
    {N_("Check"), "win.check", {"<Control>k"}},
    {N_("Set up"), "win.set-up", {"<Control>comma"}},
    {N_("Stop"), "win.stop", {"<Control>period"}},
    {N_("Look for SDKs again"), "win.rescan", {"F5"}},

    {N_("Files"), NULL, {NULL}},
    {N_("Open a run"), "win.open", {"<Control>o"}},
    {N_("Add a matrix"), "win.add-matrix", {"<Control>m"}},
    {N_("Export CSV"), "win.export", {"<Control>e"}},
    {N_("Export an HTML report"), "win.export-html", {"<Control><Shift>e"}},
    {N_("Copy as Markdown"), "win.copy-markdown", {"<Control><Shift>c"}},

    {N_("Go to a page"), NULL, {NULL}},
    {N_("Overview"), "win.page::overview", {"<Alt>1"}},
    {N_("Results"), "win.page::results", {"<Alt>2"}},
    {N_("Compatibility"), "win.page::compatibility", {"<Alt>3"}},
    {N_("Stress"), "win.page::stress", {"<Alt>4"}},
    {N_("Devices"), "win.page::devices", {"<Alt>5"}},
    {N_("History"), "win.page::history", {"<Alt>6"}},

    {N_("Charts"), NULL, {NULL}},
    {N_("Read out the previous or next point"), NULL, {"Left", "Right", "Up", "Down"}},
    {N_("Show or hide a context, or open a failure"), NULL, {"Return"}},

    {N_("General"), NULL, {NULL}},
    {N_("Search"), "win.search", {"<Control>f"}},
    {N_("Main menu"), NULL, {"F10"}},
    {N_("Help"), "win.help", {"F1"}},
    {N_("Keyboard shortcuts"), "win.shortcuts", {"<Control>question"}},
    {N_("Quit"), "window.close", {"<Control>q", "<Control>w"}},
};

void cla_shortcuts_install(GtkApplication *application)
{
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (shortcuts[i].action)
            gtk_application_set_accels_for_action(application, shortcuts[i].action,
                                                  shortcuts[i].keys);
}

static GtkWidget *new_row(const Shortcut *shortcut)
{
    GtkWidget *row = cla_widgets_row(_(shortcut->title), "");
    g_autoptr(GString) keys = g_string_new(NULL);

    for (const char *const *accelerator = shortcut->keys; *accelerator; accelerator++) {
        guint key = 0;
        GdkModifierType modifiers = 0;

        gtk_accelerator_parse(*accelerator, &key, &modifiers);

        g_autofree char *label = gtk_accelerator_get_label(key, modifiers);
        g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", label);
    }
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), cla_widgets_label(keys->str, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   keys->str, -1);
    return row;
}

void cla_shortcuts_show(GtkWindow *window)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CLA_UI_RESOURCE("shortcuts.ui"));
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(gtk_builder_get_object(builder, "page"));
    AdwPreferencesGroup *group = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (*shortcuts[i].keys) {
            adw_preferences_group_add(group, new_row(&shortcuts[i]));
        } else {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcuts[i].title), NULL);
            adw_preferences_page_add(page, group);
        }
    }
    cla_widgets_present(gtk_builder_get_object(builder, "dialog"), window);
}
