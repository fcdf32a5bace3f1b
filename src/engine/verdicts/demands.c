#include "engine/verdicts/demands.h"

#include "base/error.h"
#include "base/text.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>

#define FOLDER "/io/github/clarena/programs/"

GStrv cla_demands_list(void)
{
    GStrv names = g_resources_enumerate_children(FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    for (char **name = names; *name; name++)
        *strrchr(*name, '.') = '\0';
    cla_text_sort(names);
    return names;
}

ClaDemands *cla_demands_load(const char *name, GError **error)
{
    g_auto(GStrv) names = cla_demands_list();
    char **known = names;

    while (*known && g_ascii_strcasecmp(*known, name) != 0)
        known++;
    if (!*known) {
        g_autofree char *list = g_strjoinv(", ", names);

        cla_fail(error, CLA_ERROR_INPUT, _("Unknown program “%s”; choose from %s"), name, list);
        return NULL;
    }

    g_autofree char *path = g_strconcat(FOLDER, *known, ".ini", NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    ClaDemands demands = {g_strdup(*known), g_key_file_new()};

    g_key_file_load_from_bytes(demands.file, text, G_KEY_FILE_NONE, NULL);
    return g_memdup2(&demands, sizeof demands);
}

void cla_demands_free(ClaDemands *demands)
{
    g_free(demands->name);
    g_key_file_unref(demands->file);
    g_free(demands);
}

const char *cla_demands_look_up(const ClaDemands *demands, const char *group, const char *key)
{
    g_autofree char *value = g_key_file_get_value(demands->file, group, key, NULL);

    return g_intern_string(value ? value : "");
}

const char *cla_demands_get(const ClaDemands *demands, const char *key)
{
    return cla_demands_look_up(demands, "program", key);
}
