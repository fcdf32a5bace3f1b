/* How many entries a work-group takes, in CSR and in COO. */
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"

/* A GPU's first cache gives each part of x so much room, however little of it is read. */
#define LINE_BYTES 128

#define SAMPLES 32
#define LEAST_SAMPLE 2048
#define REMEMBERED_LINES 8192

/* Beside the local memory of full tiles, the cache keeps about so many. */
#define CACHED_LINES 800

/* Counts the lines that a tile reads, or a long row. */
gboolean cla_sparse_misses_cache(const ClaTask *task, const ClaCsr *csr)
{
    gsize in_line = LINE_BYTES / cla_values_size(task);
    gsize length = MIN(CLAMP(csr->nnz / csr->rows, LEAST_SAMPLE, REMEMBERED_LINES), csr->nnz);
    gsize lines = 0;

    if (!cla_task_is_gpu_variant(task))
        return FALSE;
    for (gsize sample = 0; sample < SAMPLES; sample++) {
        const guint32 *columns = csr->columns + (csr->nnz - length) * sample / SAMPLES;
        guint32 seen[REMEMBERED_LINES] = {0};

        for (gsize k = 0; k < length; k++) {
            guint32 line = columns[k] / in_line + 1;

            lines += seen[line % REMEMBERED_LINES] != line;
            seen[line % REMEMBERED_LINES] = line;
        }
    }
    return lines / SAMPLES > CACHED_LINES;
}

gsize cla_sparse_tile(ClaTask *task, gsize most_each)
{
    gsize tile = cla_task_parameter(task, "TILE");
    gsize group = cla_task_parameter(task, "GROUP");

    cla_task_require(task, tile % group == 0);
    return most_each > 0 ? MIN(tile, most_each * group) : tile;
}
