#include "app/page-actions.h"

#include "app/help/help-window.h"
#include "app/shortcuts.h"
#include "app/widgets/widgets.h"

CLA_ACTION(show_page)
{
    adw_view_stack_set_visible_child_name(cla_window_get_parts(data)->pages,
                                          g_variant_get_string(value, NULL));
}

CLA_ACTION(search)
{
    const ClaWindowParts *parts = cla_window_get_parts(data);

    if (adw_view_stack_get_visible_child(parts->pages) == GTK_WIDGET(parts->history)) {
        cla_history_page_focus_search(parts->history);
    } else {
        adw_view_stack_set_visible_child_name(parts->pages, "devices");
        cla_devices_page_focus_search(parts->devices);
    }
}

CLA_ACTION(show_doctor)
{
    const ClaWindowParts *parts = cla_window_get_parts(data);

    adw_view_stack_set_visible_child(parts->pages, GTK_WIDGET(parts->devices));
    cla_devices_page_show_doctor(parts->devices);
}

CLA_ACTION(set_up)
{
    cla_window_show_set_up(data, NULL);
}

CLA_ACTION(help)
{
    cla_help_window_show(data);
}

CLA_ACTION(show_shortcuts)
{
    cla_shortcuts_show(data);
}

void cla_page_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "page", .activate = show_page, .parameter_type = "s"},
        {.name = "search", .activate = search},
        {.name = "doctor", .activate = show_doctor},
        {.name = "set-up", .activate = set_up},
        {.name = "help", .activate = help},
        {.name = "shortcuts", .activate = show_shortcuts},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
