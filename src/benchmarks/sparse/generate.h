/* The matrices that are generated, one for each case. */
#pragma once

#include "model/csr.h"
#include "worker/task.h"

/* As ClaBenchmark has them. */
extern const char *const cla_sparse_cases[];
extern const int cla_sparse_case_weights[];

/* The rows of the job's matrix: for a grid, those of the nearest shape. */
gint64 cla_generate_rows(const ClaJob *job);

/* About how many entries it has, without making it. */
double cla_generate_estimate(const ClaJob *job);

/* Whether it is symmetric positive definite. */
gboolean cla_generate_is_definite(const ClaJob *job);

/* The matrix, in this process's own memory and so with no file. */
ClaCsr *cla_generate(const ClaTask *task);
void cla_generated_free(ClaCsr *csr);
