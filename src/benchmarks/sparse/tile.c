/* How many entries a work-group takes, in CSR and in COO. */
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"

/* The least that a GPU fetches of x. */
#define SECTOR_BYTES 32

#define SAMPLES 32
#define SAMPLE_ENTRIES 2048
#define REMEMBERED_SECTORS 8192

/* Whether three entries in four read a sector of x that none of those just before them has. */
static gboolean misses_the_cache(const ClaTask *task, const ClaCsr *csr)
{
    gsize in_sector = SECTOR_BYTES / cla_values_size(task);
    gsize length = MIN(SAMPLE_ENTRIES, csr->nnz);
    gsize misses = 0;

    for (gsize sample = 0; sample < SAMPLES; sample++) {
        const guint32 *columns = csr->columns + (csr->nnz - length) * sample / SAMPLES;
        guint32 seen[REMEMBERED_SECTORS] = {0};

        for (gsize k = 0; k < length; k++) {
            guint32 sector = columns[k] / in_sector + 1;

            misses += seen[sector % REMEMBERED_SECTORS] != sector;
            seen[sector % REMEMBERED_SECTORS] = sector;
        }
    }
    return 4 * misses > 3 * (gsize) SAMPLES * SAMPLE_ENTRIES;
}

gsize cla_sparse_tile(ClaTask *task, const ClaCsr *csr, gsize divisor)
{
    gsize tile = cla_task_parameter(task, "TILE");
    gsize group = cla_task_parameter(task, "GROUP");

    cla_task_require(task, tile % group == 0);
    if (!cla_task_is_gpu_variant(task) || !misses_the_cache(task, csr))
        return tile;
    return cla_divide_up(tile / group, divisor) * group;
}
