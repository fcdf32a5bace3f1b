/* Launches tensor-pack.cl. */
#pragma once

#include "benchmarks/dense/product.h"

#define CLA_CHUNK_BYTES 16

/* The options that the file needs, for slabs of so many @chunks. The caller frees the result. */
char *cla_tensor_pack_defines(const ClaTask *task, gsize chunks);

/* Adds the step that packs the @lines of @source, which are its rows, into @pitch chunks each. */
void cla_tensor_pack_add_step(ClaTask *task, ClaProgram program, ClaView source, gsize lines,
                              gsize depth, gsize pitch, const ClaBuffer *packed);
