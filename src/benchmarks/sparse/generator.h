/* The laws by which the generated matrices are made. */
#pragma once

#include "benchmarks/common/parallel.h"
#include "benchmarks/common/random.h"
#include "model/csr.h"

#define CLA_GRID_AXES 3

typedef struct {
    int axes; /* 0 for a matrix that has no grid; its rows are then the first side */
    gsize sides[CLA_GRID_AXES];
} ClaGrid;

typedef struct {
    ClaGrid grid;
    ClaRandom random;
    ClaCsr *csr;
} ClaGenerator;

/* Both functions take a ClaGenerator, and a range of the grid's points. */
typedef struct {
    int axes;                /* a matrix that has some is symmetric positive definite */
    int unknowns;            /* the rows for each point */
    int row_bound;           /* on the mean length of a row */
    gsize share;             /* the points that a core fills in at a time */
    ClaParallelWork measure; /* stores the rows' lengths where their ends belong */
    ClaParallelWork fill;
} ClaMatrixLaw;

extern const ClaMatrixLaw cla_law_poisson2d;
extern const ClaMatrixLaw cla_law_poisson3d;
extern const ClaMatrixLaw cla_law_fem;
extern const ClaMatrixLaw cla_law_powerlaw;
extern const ClaMatrixLaw cla_law_graph;

static inline void cla_generator_append(ClaCsr *csr, gsize *next, gsize column, double value)
{
    csr->columns[*next] = column;
    csr->values[(*next)++] = value;
}
