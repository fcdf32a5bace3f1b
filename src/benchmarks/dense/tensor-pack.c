#include "benchmarks/dense/tensor-pack.h"

#include "benchmarks/common/values.h"
#include "benchmarks/tensor/units.h"

/* As in tensor-pack.cl: the chunks of a line that neighbouring work-items take. */
#define GATHERED_CHUNKS 8
#define TURNED_CHUNKS 4

char *cla_tensor_pack_defines(const ClaTask *task, gsize chunks)
{
    static const char *const items[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};

    return g_strdup_printf("-DITEM=%s -DTILE_K=%zu", items[cla_units_operand_size(task)],
                           2 * chunks);
}

void cla_tensor_pack_add_step(ClaTask *task, ClaProgram program, ClaView source, gsize lines,
                              gsize depth, gsize pitch, const ClaBuffer *packed)
{
    gsize per_chunk = CLA_CHUNK_BYTES / cla_units_operand_size(task);

    if (source.column_step > 1 && lines % per_chunk == 0)
        CLA_STEP(
            task, program, "tensor_turn",
            cla_divide_up(lines / per_chunk * cla_round_up(pitch, TURNED_CHUNKS), program.group),
            CLA_MEMORY(source.buffer), CLA_UINT(lines), CLA_UINT(depth), CLA_UINT(pitch),
            CLA_MEMORY(packed));
    else
        CLA_STEP(task, program, "tensor_gather",
                 cla_divide_up(lines * cla_round_up(pitch, GATHERED_CHUNKS), program.group),
                 CLA_MEMORY(source.buffer), CLA_UINT(source.row_step), CLA_UINT(source.column_step),
                 CLA_UINT(lines), CLA_UINT(depth), CLA_UINT(pitch), CLA_MEMORY(packed));
}
