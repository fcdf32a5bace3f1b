#include "engine/program/preload.h"

#include "engine/discovery/library-path.h"

#include <stdlib.h>
#include <string.h>

/* Each runs the programs that were built against an older version of itself. */
static const char *const runtimes[] = {"libstdc++.so.6", "libtbb.so.12"};

/* ldd runs none of the library's code. */
static char *list_dependencies(const char *library, char **environment)
{
    char *listing = NULL;

    if (strchr(library, '/'))
        g_spawn_sync(NULL, (char *[]){"ldd", "--", (char *) library, NULL}, environment,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL,
                     NULL, NULL);
    return listing ? listing : g_strdup("");
}

/* The real path of @name, or NULL. ldd's lines read "\tNAME => PATH (ADDRESS)", and those of the
 * linker's cache "\tNAME (ABI) => PATH". */
static char *find_in(const char *listing, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("^\t\\Q%s\\E .*=> (/.*?)(?: \\(0x\\w+\\))?$", name);
    g_auto(GStrv) parts =
        g_regex_split_simple(pattern, listing, G_REGEX_MULTILINE | G_REGEX_RAW, 0);

    return g_strv_length(parts) > 1 ? realpath(parts[1], NULL) : NULL;
}

/* A library's real name ends in its version. */
static gboolean is_newer(const char *own, const char *usual)
{
    return own && usual && strverscmp(strrchr(own, '/'), strrchr(usual, '/')) > 0;
}

GStrv cla_preload_add(GStrv environment, const char *library)
{
    g_autofree char *dependencies = list_dependencies(library, environment);
    g_autofree char *cache = *dependencies ? cla_library_read_cache() : g_strdup("");

    for (guint i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        g_autofree char *own = find_in(dependencies, runtimes[i]);
        g_autofree char *usual = find_in(cache, runtimes[i]);
        const char *earlier = g_environ_getenv(environment, "LD_PRELOAD");

        if (!is_newer(own, usual))
            continue;

        g_autofree char *all = earlier ? g_strjoin(":", earlier, own, NULL) : g_strdup(own);
        environment = g_environ_setenv(environment, "LD_PRELOAD", all, TRUE);
    }
    return environment;
}
