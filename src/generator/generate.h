/* Kernels from a seed. They have no undefined behaviour and no race, and all their loops are short.
 */
#pragma once

#include "generator/tree.h"

/* The kernel with this @number in the series of @seed, which draws on a few features that those two
 * decide. The caller frees each result. */
ClaTree *cla_generate_kernel(guint32 seed, guint32 number);

/* Likewise, but it draws on these ClaFeatures. */
ClaTree *cla_generate_kernel_with(guint32 seed, guint features);
