#include "engine/discovery/library-path.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

static char *identify_path(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%ju:%ju:%jd:%jd.%ld", (uintmax_t) status.st_dev,
                           (uintmax_t) status.st_ino, (intmax_t) status.st_size,
                           (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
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

char *cla_library_read_cache(void)
{
    char *listing = NULL;

    g_spawn_sync(NULL, (char *[]){"/sbin/ldconfig", "-p", NULL}, NULL, G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, &listing, NULL, NULL, NULL);
    return listing ? listing : g_strdup("");
}

/* The cache's lines read "\tNAME (ABI) => PATH", with the machine's own ABI first. */
static char *search_cache(const char *cache, const char *name)
{
    g_autofree char *start = g_strdup_printf("\t%s (", name);
    const char *line = strstr(cache, start);
    const char *arrow = line ? strstr(line, "=> ") : NULL;

    if (!arrow)
        return NULL;

    const char *rest = arrow + strlen("=> ");
    g_autofree char *path = g_strndup(rest, strcspn(rest, "\n"));
    return identify_path(path);
}

char *cla_library_identity(const char *cache, const char *name)
{
    if (strchr(name, '/'))
        return identify_path(name);

    char *identity = search_folders(g_getenv("LD_LIBRARY_PATH"), name);
    identity = identity ? identity : search_cache(cache, name);
    return identity ? identity
                    : search_folders("/usr/lib64:/usr/lib/" CLA_MULTIARCH ":/usr/lib", name);
}
