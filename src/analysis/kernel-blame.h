/* Whether a user's kernel is at fault itself, going by how it fares under all SDKs. */
#pragma once

#include "model/row.h"

/* Adds that to the detail of each such row that failed. @rows are in the order of cla_rows_fold().
 */
void cla_kernel_blame_assess(const GPtrArray *rows);
