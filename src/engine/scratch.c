#include "engine/scratch.h"

#include "base/error.h"

#include <errno.h>
#include <fts.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* A process that has just been killed may still add a file. */
#define REMOVAL_TRIES 5

ClaScratch *cla_scratch_new(GError **error)
{
    const char *parent =
        g_regex_match_simple("^/[A-Za-z0-9_./-]{0,40}\\z", g_get_tmp_dir(), G_REGEX_RAW, 0)
            ? g_get_tmp_dir()
            : "/tmp";
    g_autofree char *path = g_build_filename(parent, "clarena-XXXXXX", NULL);

    if (g_mkdtemp(path))
        return g_memdup2(&(ClaScratch){g_steal_pointer(&path)}, sizeof(ClaScratch));
    cla_fail(error, CLA_ERROR_FAULT, _("Cannot make a folder in %s: %s"), parent,
             g_strerror(errno));
    return NULL;
}

static gboolean remove_tree(char *path)
{
    FTS *tree = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);

    if (!tree)
        return FALSE;
    for (const FTSENT *entry; (entry = fts_read(tree));)
        if (entry->fts_info != FTS_D)
            g_remove(entry->fts_path);
    fts_close(tree);
    return !g_file_test(path, G_FILE_TEST_EXISTS);
}

void cla_scratch_remove(char *path)
{
    for (int i = 0; i < REMOVAL_TRIES && !remove_tree(path); i++)
        g_usleep(G_USEC_PER_SEC / 10);
    g_free(path);
}

void cla_scratch_free(ClaScratch *scratch)
{
    cla_scratch_remove(scratch->path);
    g_free(scratch);
}
