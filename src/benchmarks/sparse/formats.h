/* The storage formats. Each converts a matrix, adds the time that took to the task's attempt,
 * uploads it and adds the steps of a product. */
#pragma once

#include "benchmarks/sparse/cuts.h"
#include "model/csr.h"
#include "worker/benchmark.h"

/* For the formats that deal entries out in tiles, and for those that pad rows. */
extern const ClaParameterValues cla_tiled_knobs[];
extern const ClaParameterValues cla_padded_knobs[];

/* A matrix in CSR on the device, with its rows dealt out as csr-deal.h describes. */
typedef struct {
    ClaProgram program;
    gsize groups;
    ClaBuffer *row_starts;
    ClaBuffer *columns;
    ClaBuffer *values;
    ClaBuffer *tiles;
    ClaBuffer *pieces;
    ClaCuts cuts;
} ClaDeviceCsr;

/* Whether the task runs the GPU variant, and the columns are too scattered for a first cache. Local
 * memory may be taken from that cache, so tiles should then be small. */
gboolean cla_sparse_misses_cache(const ClaTask *task, const ClaCsr *csr);

/* The entries for each work-group in CSR and COO; at most @most_each a work-item, unless that is 0.
 */
gsize cla_sparse_tile(ClaTask *task, gsize most_each);

/* Uploads @csr times @scale. */
ClaDeviceCsr cla_device_csr_new(ClaTask *task, const ClaCsr *csr, double scale);

/* @y = @matrix·@x. */
void cla_device_csr_add_steps(ClaTask *task, const ClaDeviceCsr *matrix, const ClaBuffer *x,
                              const ClaBuffer *y);

/* @y = @csr·@x in COO. With @skipped above 0, it leaves out that many entries of each row and adds
 * the rest to @y. */
void cla_coo_add_steps(ClaTask *task, const ClaCsr *csr, gsize skipped, const ClaBuffer *x,
                       const ClaBuffer *y);

/* @y = @csr·@x in ELL, taking up to @width entries of each row. */
void cla_ell_add_steps(ClaTask *task, const ClaCsr *csr, gsize width, const ClaBuffer *x,
                       const ClaBuffer *y);

/* @y = @csr·@x in sliced ELL. */
void cla_sell_add_steps(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y);
