/* The matrices that are generated: poisson2d, poisson3d and powerlaw. */
#pragma once

#include "model/csr.h"
#include "worker/task.h"

/* The rows of the job's matrix: for a grid, those of the nearest shape. */
gint64 cla_generate_rows(const ClaJob *job);

/* About how many entries it has, without making it. */
double cla_generate_estimate(const ClaJob *job);

/* The matrix, in this process's own memory and so with no file. */
ClaCsr *cla_generate(const ClaTask *task);
void cla_generated_free(ClaCsr *csr);
