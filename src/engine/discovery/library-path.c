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

/* Takes @path. */
static char *keep_if_there(char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

static char *search_folders(const char *folders, const char *name)
{
    g_auto(GStrv) list = g_strsplit(folders ? folders : "", ":", -1);
    char *path = NULL;

    for (char **folder = list; *folder && !path; folder++)
        path = keep_if_there(g_build_filename(*folder, name, NULL));
    return path;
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
    return keep_if_there(g_strndup(rest, strcspn(rest, "\n")));
}

char *cla_library_find(const char *cache, const char *name)
{
    if (strchr(name, '/'))
        return keep_if_there(g_strdup(name));

    char *path = search_folders(g_getenv("LD_LIBRARY_PATH"), name);
    path = path ? path : search_cache(cache, name);
    return path ? path : search_folders("/usr/lib64:/usr/lib/" CLA_MULTIARCH ":/usr/lib", name);
}

char *cla_library_identity(const char *cache, const char *name)
{
    g_autofree char *path = cla_library_find(cache, name);

    return path ? identify_path(path) : NULL;
}
