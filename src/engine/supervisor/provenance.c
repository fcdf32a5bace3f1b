#include "engine/supervisor/provenance.h"

#include "base/text.h"

#include <string.h>

static void add_line(GChecksum *digest, const char *text)
{
    g_autofree char *line = cla_text_line(text);

    g_checksum_update(digest, (const guchar *) line, (gssize) strlen(line) + 1);
}

/* Of an empty file. Everything goes in as a run file holds it. */
static char *find_path(const ClaSdk *sdk, const GPtrArray *calls)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);

    add_line(digest, sdk->library);
    for (char **setting = sdk->environment; *setting; setting++)
        add_line(digest, *setting);
    for (guint i = 0; i < calls->len; i++) {
        g_autofree char *line = cla_record_to_line("call", calls->pdata[i]);

        g_checksum_update(digest, (const guchar *) line, -1);
    }
    return g_build_filename(g_get_user_cache_dir(), "clarena", "failures",
                            g_checksum_get_string(digest), NULL);
}

/* If it cannot be written, the reproducer only needs the user's word to be run. */
void cla_provenance_note(const ClaSdk *sdk, const GPtrArray *calls)
{
    g_autofree char *path = find_path(sdk, calls);
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

gboolean cla_provenance_is_own(const ClaSdk *sdk, const GPtrArray *calls)
{
    g_autofree char *path = find_path(sdk, calls);

    return g_file_test(path, G_FILE_TEST_EXISTS);
}
