#include "engine/doctor/cure.h"

#include "base/text.h"
#include "present/text/with-command.h"

#include <unistd.h>

char *cla_cure_as_root(const char *program, const char *first, const char *second)
{
    g_autofree char *one = first ? cla_text_quote(first) : NULL;
    g_autofree char *two = second ? cla_text_quote(second) : NULL;
    g_autofree char *command = g_strjoin(" ", program, one, two, NULL);

    return g_strconcat(geteuid() == 0 ? "" : "sudo ", command, NULL);
}

static const char *find_rights(const char *path)
{
    return geteuid() == 0 || access(path, W_OK) == 0 ? "" : "sudo ";
}

char *cla_cure_register(const char *path, const char *library)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *quoted_folder = cla_text_quote(folder);
    g_autofree char *file = cla_text_quote(path);
    g_autofree char *line = cla_text_quote(library);
    const char *sudo = find_rights(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder);

    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_strdup_printf("echo %s | %stee %s", line, sudo, file);
    return g_strdup_printf("%smkdir -p %s && echo %s | %stee %s", sudo, quoted_folder, line, sudo,
                           file);
}

char *cla_cure_set_aside(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file = cla_text_quote(path);

    return g_strdup_printf("%smv %s %s.off", find_rights(folder), file, file);
}

char *cla_cure_set(const char *setting)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    g_autofree char *value = parts[1] ? cla_text_quote(parts[1]) : NULL;

    return value ? g_strdup_printf("export %s=%s", parts[0], value)
                 : g_strconcat("unset ", setting, NULL);
}

char *cla_cure_start_with(const ClaSystem *system, const char *id)
{
    const ClaContext *context = cla_system_context(system, id);

    return context ? cla_with_command_on(system, context) : NULL;
}
