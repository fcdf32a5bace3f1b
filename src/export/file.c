#include "export/file.h"

#include "base/error.h"
#include "base/file-lock.h"
#include "base/file.h"
#include "base/text.h"
#include "formats/kernel/files.h"
#include "formats/matrix/matrix.h"
#include "model/run.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* As many as Linux follows. */
#define MAX_LINKS 40

/* No export has these formats, so such a file is named by a slip, whether it is in use or not. */
static const char *const input_extensions[] = {".cl",  ".clh", ".h",   ".spv",
                                               ".npy", ".npz", ".mtx", ".icd"};

/* The program's own output if it goes to this file, as with /dev/stdout; or NULL. Replacing that
 * would lose what it holds. */
static FILE *find_own_stream(const struct stat *file)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        struct stat own;

        if (fstat(fd, &own) == 0 && own.st_dev == file->st_dev && own.st_ino == file->st_ino)
            return fd == STDOUT_FILENO ? stdout : stderr;
    }
    return NULL;
}

static gboolean is_stream(const struct stat *file)
{
    return !S_ISREG(file->st_mode) || find_own_stream(file);
}

static gboolean write_stream(const char *path, FILE *own, const char *data, gsize size,
                             GError **error)
{
    FILE *stream = own ? own : fopen(path, "we");
    gboolean written = stream && fwrite(data, 1, size, stream) == size;

    if (stream && (own ? fflush(stream) : fclose(stream)) != 0)
        written = FALSE;
    return written ||
           cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), path, g_strerror(errno));
}

/* Where @path leads, even if nothing is there yet. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);

    for (int i = 0; i < MAX_LINKS; i++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        g_autofree char *folder = g_path_get_dirname(target);

        if (!link)
            break;
        cla_text_take(&target,
                      g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL));
    }
    return target;
}

/* The same for every name of one file, be it there or still to be made. NULL for what writing does
 * not destroy, such as a pipe. */
static char *identify(const char *path)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);
    struct stat status;
    gboolean exists = stat(path, &status) == 0;

    if (exists && !S_ISREG(status.st_mode))
        return NULL;
    if (!exists && stat(folder, &status) != 0)
        return NULL;
    return g_strdup_printf("%ju:%ju/%s", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino,
                           exists ? "" : name);
}

static gboolean is_named_as_input(const char *path)
{
    g_autofree char *target = follow_links(path);
    gboolean named = FALSE;

    for (guint i = 0; i < G_N_ELEMENTS(input_extensions); i++)
        named |= cla_file_has_extension(path, input_extensions[i]) ||
                 cla_file_has_extension(target, input_extensions[i]);
    return named && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static gboolean refuse_input(const char *path, GError **error)
{
    return cla_fail(
        error, CLA_ERROR_INPUT,
        _("%s looks like a kernel or another input, and writing it would destroy what it holds"),
        path);
}

gboolean cla_export_check_spares(const char *path, char *const *inputs, GError **error)
{
    g_autofree char *target = identify(path);

    for (; target && inputs && *inputs; inputs++) {
        g_autofree char *input = identify(*inputs);

        if (g_strcmp0(input, target) == 0)
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("%s is named twice, or a kernel needs it, and writing it would "
                              "destroy what it holds"),
                            path);
    }
    return !is_named_as_input(path) || refuse_input(path, error);
}

/* A run knows its matrices by their names and figures, and not by their paths. */
static gboolean holds_matrix_of(const char *path, const ClaPlan *plan)
{
    g_autofree char *name = g_path_get_basename(path);

    for (guint i = 0; i < plan->matrices->len && g_file_test(path, G_FILE_TEST_IS_REGULAR); i++) {
        const ClaMatrixInfo *info = plan->matrices->pdata[i];
        g_autoptr(ClaMatrix) matrix =
            g_str_has_prefix(name, info->name) ? cla_matrix_load(path, NULL, NULL) : NULL;

        if (matrix && matrix->info->rows == info->rows && matrix->info->nnz == info->nnz)
            return TRUE;
    }
    return FALSE;
}

gboolean cla_export_check_spares_runs(const char *path, const GPtrArray *runs, GError **error)
{
    for (guint i = 0; i < runs->len; i++) {
        const ClaPlan *plan = ((const ClaRun *) runs->pdata[i])->plan;
        g_auto(GStrv) files = cla_kernel_files_list(plan);

        if (holds_matrix_of(path, plan))
            return refuse_input(path, error);
        if (!cla_export_check_spares(path, files, error))
            return FALSE;
    }
    return TRUE;
}

gboolean cla_export_check_replaceable(const char *path, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    g_autofree char *folder = target ? g_path_get_dirname(target) : NULL;
    struct stat status;

    if (!folder || stat(target, &status) != 0 || is_stream(&status) || access(folder, W_OK) == 0)
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), folder, g_strerror(errno));
}

gboolean cla_export_save(const char *path, const char *contents, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(contents, strlen(contents));

    return cla_export_save_bytes(path, bytes, error);
}

gboolean cla_export_save_bytes(const char *path, GBytes *contents, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    struct stat status;
    gboolean exists = stat(path, &status) == 0;

    if (!cla_file_lock_check_free(path, error))
        return FALSE;
    if (exists && is_stream(&status))
        return write_stream(path, find_own_stream(&status), data, size, error);

    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(target ? target : path, data, (gssize) size,
                                 G_FILE_SET_CONTENTS_CONSISTENT,
                                 exists ? (int) (status.st_mode & 0777) : 0666, &cause))
        return TRUE;

    /* GLib's message names its temporary file; the cause follows the last colon. */
    const char *reason = g_strrstr(cause->message, ": ");
    return cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), path,
                    reason ? reason + 2 : cause->message);
}
