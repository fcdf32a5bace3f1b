#include "model/csr.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    guint64 rows;
    guint64 cols;
    guint64 nnz;
} Header;

static gboolean fail(const char *action, GError **error)
{
    return cla_fail(error, CLA_ERROR_FAULT, _("Cannot %s the matrix’s shared memory: %s"), action,
                    g_strerror(errno));
}

gsize cla_csr_bytes(gsize rows, gsize nnz)
{
    return sizeof(Header) + nnz * sizeof(double) + (rows + 1 + nnz) * sizeof(guint32);
}

static gboolean map(ClaCsr *csr, int protection, int sharing, GError **error)
{
    Header *header =
        mmap(NULL, cla_csr_bytes(csr->rows, csr->nnz), protection, sharing, csr->fd, 0);

    if (header == MAP_FAILED)
        return fail("map", error);
    csr->values = (double *) (header + 1);
    csr->row_starts = (guint32 *) (csr->values + csr->nnz);
    csr->columns = csr->row_starts + csr->rows + 1;
    return TRUE;
}

static void unmap(ClaCsr *csr)
{
    if (csr->values)
        munmap((Header *) csr->values - 1, cla_csr_bytes(csr->rows, csr->nnz));
    csr->values = NULL;
}

static ClaCsr *wrap(const Header *header, int fd)
{
    ClaCsr *csr = g_new(ClaCsr, 1);

    *csr = (ClaCsr){.rows = header->rows, .cols = header->cols, .nnz = header->nnz, .fd = fd};
    return csr;
}

ClaCsr *cla_csr_new(gsize rows, gsize cols, gsize nnz, GError **error)
{
    Header header = {rows, cols, nnz};
    g_autoptr(ClaCsr) csr =
        wrap(&header, memfd_create("clarena-matrix", MFD_CLOEXEC | MFD_ALLOW_SEALING));

    if (csr->fd < 0 || ftruncate(csr->fd, (off_t) cla_csr_bytes(rows, nnz)) != 0 ||
        pwrite(csr->fd, &header, sizeof header, 0) != sizeof header) {
        fail("create", error);
        return NULL;
    }
    return map(csr, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, error)
               ? g_steal_pointer(&csr)
               : NULL;
}

gboolean cla_csr_seal(ClaCsr *csr, GError **error)
{
    unmap(csr);
    /* F_SEAL_WRITE would fail while a child between fork and exec still had the old mapping. */
    if (fcntl(csr->fd, F_ADD_SEALS,
              F_SEAL_FUTURE_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0 &&
        fcntl(csr->fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0)
        return fail("seal", error);
    return map(csr, PROT_READ, MAP_PRIVATE, error);
}

ClaCsr *cla_csr_map(int fd, GError **error)
{
    Header header;

    if (pread(fd, &header, sizeof header, 0) != sizeof header) {
        fail("read", error);
        return NULL;
    }
    g_autoptr(ClaCsr) csr = wrap(&header, fcntl(fd, F_DUPFD_CLOEXEC, 0));
    return map(csr, PROT_READ, MAP_PRIVATE, error) ? g_steal_pointer(&csr) : NULL;
}

void cla_csr_free(ClaCsr *csr)
{
    unmap(csr);
    if (csr->fd >= 0)
        close(csr->fd);
    g_free(csr);
}
