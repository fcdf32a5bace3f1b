/* How many entries a work-group takes, in CSR and in COO. */
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"

/* A GPU's first cache gives each part of x so much room, however little of it is read. */
#define LINE_BYTES 128

#define SAMPLES 32
#define SAMPLE_ENTRIES 2048
#define REMEMBERED_LINES 8192

#define SCATTERED_ENTRIES_EACH 2

/* Whether two entries in five read a line of x that none of those just before them has. */
gboolean cla_sparse_misses_cache(const ClaTask *task, const ClaCsr *csr)
{
    gsize in_line = LINE_BYTES / cla_values_size(task);
    gsize length = MIN(SAMPLE_ENTRIES, csr->nnz);
    gsize misses = 0;

    for (gsize sample = 0; sample < SAMPLES; sample++) {
        const guint32 *columns = csr->columns + (csr->nnz - length) * sample / SAMPLES;
        guint32 seen[REMEMBERED_LINES] = {0};

        for (gsize k = 0; k < length; k++) {
            guint32 line = columns[k] / in_line + 1;

            misses += seen[line % REMEMBERED_LINES] != line;
            seen[line % REMEMBERED_LINES] = line;
        }
    }
    return 5 * misses > 2 * (gsize) SAMPLES * SAMPLE_ENTRIES;
}

gsize cla_sparse_tile(ClaTask *task, const ClaCsr *csr)
{
    gsize tile = cla_task_parameter(task, "TILE");
    gsize group = cla_task_parameter(task, "GROUP");

    cla_task_require(task, tile % group == 0);
    if (!cla_task_is_gpu_variant(task) || !cla_sparse_misses_cache(task, csr))
        return tile;
    return MIN(tile, SCATTERED_ENTRIES_EACH * group);
}
