#include "formats/matrix/matrix.h"

#include "base/text.h"
#include "formats/matrix/container.h"
#include "formats/matrix/summary.h"
#include "formats/matrix/text-format.h"
#include "formats/matrix/unpack.h"

static ClaCsr *read_unpacked(ClaStream *stream, ClaFileKind kind, ClaMatrixReading **reading,
                             GError **error)
{
    if (!cla_stream_fill(stream, CLA_CONTAINER_BLOCK, error))
        return NULL;
    return cla_container_detect(stream) ? cla_container_read(stream, reading, error)
                                        : cla_text_format_read(stream, kind, reading, error);
}

static ClaCsr *read_path(const char *path, ClaMatrixReading **reading, GCancellable *cancellable,
                         GError **error)
{
    g_autoptr(ClaStream) file = cla_stream_open(path, cancellable, error);

    return file ? cla_unpack_read(file, read_unpacked, cla_file_name_kind(path), reading, error)
                : NULL;
}

static char *name_of(const char *path)
{
    g_autofree char *stem = cla_file_name_stem(path);
    g_autofree char *name = cla_text_line(stem);

    return g_strdup(*name ? name : "matrix");
}

ClaMatrix *cla_matrix_new(const ClaMatrixInfo *info, ClaCsr *csr)
{
    ClaMatrix *matrix = g_atomic_rc_box_new0(ClaMatrix);

    matrix->info = cla_record_ref(info);
    matrix->csr = csr;
    return matrix;
}

ClaMatrix *cla_matrix_load(const char *path, GCancellable *cancellable, GError **error)
{
    g_return_val_if_fail(path != NULL, NULL);

    g_autoptr(ClaMatrixInfo) info = cla_matrix_info_new();
    g_autoptr(ClaCsr) csr = read_path(path, &info->reading, cancellable, error);
    ClaDensity density = {0};

    if (!csr || !cla_summary_fill(info, csr, cancellable, error) ||
        !cla_summary_count(&density, csr, cancellable, error) || !cla_csr_seal(csr, error)) {
        g_autofree char *shown = cla_text_line(path);

        g_prefix_error(error, "%s: ", shown);
        return NULL;
    }
    cla_text_take(&info->name, name_of(path));

    ClaMatrix *matrix = cla_matrix_new(info, g_steal_pointer(&csr));
    matrix->density = density;
    return matrix;
}

void cla_matrix_load_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer path,
                               GCancellable *cancellable)
{
    GError *error = NULL;
    ClaMatrix *matrix = cla_matrix_load(path, cancellable, &error);

    if (matrix)
        g_task_return_pointer(task, matrix, (GDestroyNotify) cla_matrix_unref);
    else
        g_task_return_error(task, error);
}

ClaMatrix *cla_matrix_ref(ClaMatrix *matrix)
{
    g_return_val_if_fail(matrix != NULL, NULL);

    return g_atomic_rc_box_acquire(matrix);
}

static void clear_matrix(gpointer data)
{
    ClaMatrix *matrix = data;

    cla_record_unref(matrix->info);
    cla_csr_free(matrix->csr);
}

void cla_matrix_unref(ClaMatrix *matrix)
{
    g_atomic_rc_box_release_full(matrix, clear_matrix);
}

GPtrArray *cla_matrices_keep(const GPtrArray *matrices)
{
    GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);

    for (guint i = 0; i < matrices->len; i++)
        g_ptr_array_add(kept, cla_matrix_ref(matrices->pdata[i]));
    return kept;
}
