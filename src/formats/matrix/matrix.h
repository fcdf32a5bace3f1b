/* A user's sparse matrix, read from a file. */
#pragma once

#include "model/csr.h"
#include "model/density.h"
#include "model/plan.h"

#include <gio/gio.h>

/* Reference-counted and never changed, so threads can share it. */
typedef struct {
    ClaMatrixInfo *info;
    ClaCsr *csr; /* sealed */
    ClaDensity density;
} ClaMatrix;

/* Takes @csr. It has no density. */
ClaMatrix *cla_matrix_new(const ClaMatrixInfo *info, ClaCsr *csr);

/* Reads @path: Matrix Market, Harwell-Boeing, an edge list or SciPy's .npz; plain, packed or in an
 * archive. Blocks, and may run in any thread. An error names the file, the line and the cause;
 * cancelling gives G_IO_ERROR_CANCELLED. */
ClaMatrix *cla_matrix_load(const char *path, GCancellable *cancellable, GError **error);

/* The same as a GTaskThreadFunc, whose task's data is the path. */
void cla_matrix_load_in_thread(GTask *task, gpointer source, gpointer path,
                               GCancellable *cancellable);

ClaMatrix *cla_matrix_ref(ClaMatrix *matrix);
void cla_matrix_unref(ClaMatrix *matrix);

/* A new array with a reference to each ClaMatrix of @matrices. The caller unrefs it. */
GPtrArray *cla_matrices_keep(const GPtrArray *matrices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaMatrix, cla_matrix_unref)
