#include "engine/supervisor/sdk-sandbox.h"

#include "base/binary-cache.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/supervisor/worker-environment.h"
#include "model/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* A compiler needs this much for its files. */
#define LEAST_ROOM (2 << 20)

/* Every cold build leaves a program in the driver's cache that nothing will ask for again. */
#define MAX_CACHE_BYTES ((gsize) 512 << 20)

/* Adding up a cache takes longer than starting a worker. */
#define SECONDS_BETWEEN_SUMS 600

struct ClaSdkSandbox {
    ClaSdk *sdk;
    char *folder;
    char *vendors;
    char *cache;
    gboolean temporary;
};

/* Counts the bytes under @folder until they are more than @enough, and with @removing removes them.
 * Links are not followed. */
static gsize walk(const char *folder, gsize enough, gboolean removing)
{
    FTS *tree = fts_open((char *[]){(char *) folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    gsize bytes = 0;

    if (!tree)
        return 0;
    for (const FTSENT *entry; bytes <= enough && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_F)
            bytes += MAX(entry->fts_statp->st_size, 1);
        if (removing && entry->fts_info != FTS_D && entry->fts_level > FTS_ROOTLEVEL)
            g_remove(entry->fts_path);
    }
    fts_close(tree);
    return bytes;
}

/* Only asking for the room finds a quota. */
static gboolean is_full(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "clarena-room-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    int cause = fd < 0 ? errno : posix_fallocate(fd, 0, LEAST_ROOM);

    if (fd >= 0) {
        g_unlink(path);
        close(fd);
    }
    errno = cause;
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

const char *cla_sdk_sandbox_find_shortage(const ClaSdkSandbox *sandbox)
{
    if (is_full(sandbox->folder))
        return sandbox->folder;
    return is_full(g_get_tmp_dir()) ? g_get_tmp_dir() : NULL;
}

static gboolean is_noexec(const char *folder)
{
    struct statvfs mount;

    return statvfs(folder, &mount) == 0 && (mount.f_flag & ST_NOEXEC);
}

gboolean cla_sdk_sandbox_can_run_code(const ClaSdkSandbox *sandbox)
{
    return !is_noexec(sandbox->folder);
}

const char *cla_sdk_sandbox_folder(const ClaSdkSandbox *sandbox)
{
    return sandbox->folder;
}

const char *cla_sdk_sandbox_vendors(const ClaSdkSandbox *sandbox)
{
    return sandbox->vendors;
}

static gboolean prepare_folder(ClaSdkSandbox *sandbox, char *folder)
{
    cla_text_take(&sandbox->folder, folder);
    /* Some ICD loaders put no slash between the folder and a file's name. */
    cla_text_take(&sandbox->vendors, g_build_filename(folder, "vendors/", NULL));
    cla_text_take(&sandbox->cache, g_build_filename(folder, "cache", NULL));

    g_autofree char *icd = g_build_filename(sandbox->vendors, "sdk.icd", NULL);
    g_autofree char *line = g_strconcat(sandbox->sdk->library, "\n", NULL);
    g_autofree char *written = NULL;

    g_file_get_contents(icd, &written, NULL, NULL);
    return g_mkdir_with_parents(sandbox->vendors, 0700) == 0 &&
           g_mkdir_with_parents(sandbox->cache, 0700) == 0 && g_access(sandbox->cache, W_OK) == 0 &&
           !is_full(folder) &&
           (g_strcmp0(written, line) == 0 ||
            g_file_set_contents_full(icd, line, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

static char *drivers_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "clarena", "drivers", NULL);
}

static char *lasting_folder(const ClaSdk *sdk)
{
    g_autofree char *owner = g_strjoin("\n", g_get_host_name(), sdk->library, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, owner, -1);
    g_autofree char *drivers = drivers_folder();

    hash[16] = '\0';
    return g_build_filename(drivers, hash, NULL);
}

/* In a new folder under @parent, or with NULL in the lasting one. Gives NULL, with errno, if that
 * is unusable. */
static ClaSdkSandbox *settle(const ClaSdk *sdk, const char *parent)
{
    ClaSdkSandbox *sandbox = g_new0(ClaSdkSandbox, 1);
    g_autofree char *folder =
        parent ? g_build_filename(parent, "clarena-XXXXXX", NULL) : lasting_folder(sdk);

    sandbox->sdk = cla_record_copy(sdk);
    sandbox->temporary = parent && g_mkdtemp(folder);
    if ((!parent || sandbox->temporary) && prepare_folder(sandbox, g_steal_pointer(&folder)))
        return sandbox;

    int cause = errno;
    cla_sdk_sandbox_free(sandbox);
    errno = cause;
    return NULL;
}

/* For a @sandbox in which nothing may run: another, or NULL. */
static ClaSdkSandbox *escape_noexec(const ClaSdkSandbox *sandbox)
{
    const char *const parents[] = {g_get_tmp_dir(), g_get_user_cache_dir(), "/tmp", "/var/tmp"};
    ClaSdkSandbox *other = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(parents) && !other; i++)
        if (!is_noexec(parents[i]))
            other = settle(sandbox->sdk, parents[i]);
    return other;
}

ClaSdkSandbox *cla_sdk_sandbox_new(const ClaSdk *sdk, gboolean fresh, GError **error)
{
    g_autoptr(ClaSdkSandbox) sandbox = fresh ? NULL : settle(sdk, NULL);

    if (!sandbox)
        sandbox = settle(sdk, g_get_tmp_dir());
    if (sandbox) {
        ClaSdkSandbox *other =
            cla_sdk_sandbox_can_run_code(sandbox) ? NULL : escape_noexec(sandbox);

        /* A GPU's driver runs nothing from there, so even such a sandbox may do. */
        return other ? other : g_steal_pointer(&sandbox);
    }
    cla_fail(error, CLA_ERROR_FAULT, _("Cannot make a folder for the driver under %s or %s: %s"),
             g_get_user_cache_dir(), g_get_tmp_dir(), g_strerror(errno));
    return NULL;
}

void cla_sdk_sandbox_free(ClaSdkSandbox *sandbox)
{
    if (sandbox->temporary) {
        walk(sandbox->folder, G_MAXSIZE, TRUE);
        g_rmdir(sandbox->folder);
    }
    cla_record_unref(sandbox->sdk);
    g_free(sandbox->folder);
    g_free(sandbox->vendors);
    g_free(sandbox->cache);
    g_free(sandbox);
}

GStrv cla_sdk_sandbox_environment(const ClaSdkSandbox *sandbox)
{
    GStrv environment =
        cla_worker_environment_new(sandbox->sdk->environment, sandbox->vendors, sandbox->cache);

    environment =
        g_environ_setenv(environment, CLA_PROTOCOL_SCRATCH_VARIABLE, sandbox->cache, TRUE);
    if (is_noexec(g_get_tmp_dir()))
        return g_environ_setenv(environment, "TMPDIR", sandbox->cache, TRUE);
    return environment;
}

gboolean cla_sdk_sandbox_has_cache(const ClaSdkSandbox *sandbox)
{
    return walk(sandbox->cache, 0, FALSE) > 0;
}

void cla_sdk_sandbox_empty_cache(const ClaSdkSandbox *sandbox)
{
    walk(sandbox->cache, G_MAXSIZE, TRUE);
}

void cla_sdk_sandbox_bound_cache(const ClaSdkSandbox *sandbox)
{
    g_autofree char *stamp = g_build_filename(sandbox->folder, "summed", NULL);
    GStatBuf status;

    if (g_stat(stamp, &status) == 0 && ABS(time(NULL) - status.st_mtime) < SECONDS_BETWEEN_SUMS)
        return;
    g_file_set_contents_full(stamp, "\n", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    if (walk(sandbox->cache, MAX_CACHE_BYTES, FALSE) > MAX_CACHE_BYTES)
        cla_sdk_sandbox_empty_cache(sandbox);
}

gsize cla_sdk_sandboxes_clear_caches(void)
{
    g_autofree char *binaries = cla_binary_cache_folder();
    g_autofree char *drivers = drivers_folder();
    g_autoptr(GDir) listing = g_dir_open(drivers, 0, NULL);
    gsize bytes = walk(binaries, G_MAXSIZE, TRUE);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *cache = g_build_filename(drivers, name, "cache", NULL);

        bytes += walk(cache, G_MAXSIZE, TRUE);
    }
    return bytes - MIN(walk(binaries, G_MAXSIZE, FALSE), bytes);
}
