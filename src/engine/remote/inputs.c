#include "engine/remote/inputs.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/kernel/files.h"
#include "formats/kernel/header.h"
#include "formats/matrix/matrix.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

/* No file of the user's has such a path. */
#define MATRIX_PATH "/proc/matrix-%u"

/* Takes @path, and @file, which may be NULL. The host then says that the file is missing, as a
 * worker here would. */
static void add_file(GHashTable *inputs, char *path, GMappedFile *file)
{
    g_autoptr(GMappedFile) owned = file;

    if (owned)
        g_hash_table_insert(inputs, path, g_mapped_file_get_bytes(owned));
    else
        g_free(path);
}

static void add_data_files(GHashTable *inputs, const ClaKernelFile *file)
{
    g_autofree char *source = cla_text_from_bytes(file->source);
    g_autofree char *folder = cla_text_from_bytes(file->folder);
    g_autoptr(ClaKernelHeader) header = cla_kernel_header_parse(source, NULL);
    g_auto(GStrv) paths = header && g_path_is_absolute(folder)
                              ? cla_kernel_files_list_data(header->tests, folder)
                              : NULL;

    for (char **path = paths; path && *path; path++)
        if (g_file_test(*path, G_FILE_TEST_IS_REGULAR) && !g_hash_table_contains(inputs, *path))
            add_file(inputs, g_strdup(*path), g_mapped_file_new(*path, FALSE, NULL));
}

GHashTable *cla_remote_inputs_gather(const ClaPlan *plan, const GPtrArray *matrices)
{
    GHashTable *inputs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

    for (guint i = 0; i < matrices->len; i++)
        add_file(
            inputs, g_strdup_printf(MATRIX_PATH, i),
            g_mapped_file_new_from_fd(((ClaMatrix *) matrices->pdata[i])->csr->fd, FALSE, NULL));
    for (guint i = 0; i < plan->kernel_files->len; i++)
        add_data_files(inputs, plan->kernel_files->pdata[i]);
    return inputs;
}

void cla_remote_inputs_send(GHashTable *inputs, ClaWire *wire)
{
    GHashTableIter iter;
    gpointer path = NULL;
    gpointer data = NULL;

    g_hash_table_iter_init(&iter, inputs);
    while (g_hash_table_iter_next(&iter, &path, &data))
        cla_wire_send_file(wire, path, data);
}

static char *place_under(const char *folder, GBytes *path)
{
    g_autofree char *text = cla_text_from_bytes(path);
    g_autofree char *plain = g_canonicalize_filename(text, "/");

    return g_build_filename(folder, plain, NULL);
}

gboolean cla_remote_inputs_store(const char *folder, const ClaFilePart *part, GError **error)
{
    g_autofree char *path = place_under(folder, part->path);
    g_autofree char *parent = g_path_get_dirname(path);
    gsize size = g_bytes_get_size(part->data);
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (part->offset == 0 ? O_TRUNC : 0);
    int fd = g_mkdir_with_parents(parent, 0700) == 0 ? open(path, flags, 0600) : -1;
    gssize written =
        fd < 0 ? -1 : pwrite(fd, g_bytes_get_data(part->data, NULL), size, part->offset);
    int cause = written < 0 ? errno : ENOSPC;

    if (fd >= 0)
        close(fd);
    return written == (gssize) size ||
           cla_fail(error, CLA_ERROR_FAULT, _("Cannot write %s: %s"), path, g_strerror(cause));
}

GPtrArray *cla_remote_inputs_unpack(const char *folder, ClaPlan *plan, GError **error)
{
    g_autoptr(GPtrArray) matrices =
        g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);

    for (guint i = 0; i < plan->kernel_files->len; i++) {
        ClaKernelFile *file = plan->kernel_files->pdata[i];
        char *moved = place_under(folder, file->folder);

        cla_record_take_bytes(&file->folder, g_bytes_new_take(moved, strlen(moved)));
        cla_record_take_bytes(&file->root, g_bytes_new(folder, strlen(folder)));
    }
    for (guint i = 0; i < plan->matrices->len; i++) {
        g_autofree char *path = g_strdup_printf("%s" MATRIX_PATH, folder, i);
        int fd = open(path, O_RDONLY | O_CLOEXEC);
        ClaCsr *csr = cla_csr_map(fd, error);

        if (fd >= 0)
            close(fd);
        if (!csr)
            return NULL;
        g_ptr_array_add(matrices, cla_matrix_new(plan->matrices->pdata[i], csr));
    }
    return g_steal_pointer(&matrices);
}
