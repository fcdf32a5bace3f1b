#include "engine/library.h"

#include <string.h>
#include <sys/stat.h>

static char *identify_path(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, (guint64) status.st_dev,
                           (guint64) status.st_ino);
}

static char *search_folders(const char *folders, const char *name)
{
    g_auto(GStrv) list = g_strsplit(folders ? folders : "", ":", -1);
    char *identity = NULL;

    for (char **folder = list; *folder && !identity; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);

        identity = identify_path(path);
    }
    return identity;
}

/* The cache's lines read "\tNAME (ABI) => PATH", with the machine's own ABI first. */
static char *search_cache(const char *name)
{
    g_autofree char *listing = NULL;
    g_autofree char *start = g_strdup_printf("\t%s (", name);

    if (!g_spawn_sync(NULL, (char *[]){"/sbin/ldconfig", "-p", NULL}, NULL,
                      G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL, NULL, NULL))
        return NULL;

    char *line = strstr(listing, start);
    char *path = line ? strstr(line, "=> ") : NULL;
    if (!path)
        return NULL;
    path[strcspn(path, "\n")] = '\0';
    return identify_path(path + strlen("=> "));
}

char *cla_library_identity(const char *name)
{
    if (strchr(name, '/'))
        return identify_path(name);

    char *identity = search_folders(g_getenv("LD_LIBRARY_PATH"), name);
    identity = identity ? identity : search_cache(name);
    return identity ? identity
                    : search_folders("/usr/lib64:/usr/lib/" CLA_MULTIARCH ":/usr/lib", name);
}
