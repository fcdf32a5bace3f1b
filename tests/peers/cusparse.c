/* y = A·x in cuSPARSE, with its preprocessing. The few calls are declared here, so that this builds
 * without CUDA; the caller loads the libraries first. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    INDEX_32 = 2,
    BASE_ZERO = 0,
    NOT_TRANSPOSED = 0,
    TO_DEVICE = 1,
    TO_HOST = 2
};
enum {
    CSR,
    COO,
    SELL
};
enum {
    SLICE = 32
};

#define PRODUCT_PARAMETERS void *, int, const void *, void *, void *, const void *, void *, int, int

int cudaMalloc(void **, size_t);
int cudaFree(void *);
int cudaMemcpy(void *, const void *, size_t, int);
int cudaMemset(void *, int, size_t);
int cudaDeviceSynchronize(void);
int cusparseCreate(void **);
int cusparseCreateCsr(void **, int64_t, int64_t, int64_t, void *, void *, void *, int, int, int,
                      int);
int cusparseCreateCoo(void **, int64_t, int64_t, int64_t, void *, void *, void *, int, int, int);
int cusparseCreateSlicedEll(void **, int64_t, int64_t, int64_t, int64_t, int64_t, void *, void *,
                            void *, int, int, int, int);
int cusparseCreateDnVec(void **, int64_t, void *, int);
int cusparseDestroySpMat(void *);
int cusparseDestroyDnVec(void *);
int cusparseSpMV_bufferSize(PRODUCT_PARAMETERS, size_t *);
int cusparseSpMV_preprocess(PRODUCT_PARAMETERS, void *);
int cusparseSpMV(PRODUCT_PARAMETERS, void *);

/* @index is CSR's row starts, COO's rows or the starts of the slices. */
typedef struct {
    int64_t format, is_double, rows, width, entries, stored, index_count;
    const void *index, *columns, *values, *x;
} Operands;

void upload(const Operands *given);
void choose(int number);
void repeat(int count);
void finish(void);
void download(void *to);

static Operands operands;
static void *handle, *index_buffer, *columns, *values, *x, *y, *workspace;
static void *matrix, *x_vector, *y_vector;
static int algorithm;

static const float single_one = 1;
static const double double_one = 1, zero = 0;

/* CUDA's number for the type is 1 for doubles, and 0 for floats. */
#define TYPE ((int) operands.is_double)
#define BYTES(count) ((size_t) (count) * (TYPE ? sizeof(double) : sizeof(float)))
#define PRODUCT                                                                                    \
    handle, NOT_TRANSPOSED, TYPE ? (const void *) &double_one : &single_one, matrix, x_vector,     \
        &zero, y_vector, TYPE, algorithm
#define CHECK(call) check(call, #call)

static void check(int status, const char *call)
{
    if (status == 0)
        return;
    fprintf(stderr, "%s failed with %d\n", call, status);
    exit(1);
}

static void replace(void **buffer, const void *data, size_t bytes)
{
    CHECK(cudaFree(*buffer));
    CHECK(cudaMalloc(buffer, bytes));
    if (data)
        CHECK(cudaMemcpy(*buffer, data, bytes, TO_DEVICE));
}

void upload(const Operands *given)
{
    operands = *given;
    replace(&index_buffer, operands.index, operands.index_count * sizeof(int32_t));
    replace(&columns, operands.columns, operands.stored * sizeof(int32_t));
    replace(&values, operands.values, BYTES(operands.stored));
    replace(&x, operands.x, BYTES(operands.width));
    replace(&y, NULL, BYTES(operands.rows));
    if (!handle)
        CHECK(cusparseCreate(&handle));
}

static int describe_matrix(void)
{
#define SHAPE &matrix, operands.rows, operands.width, operands.entries
    if (operands.format == CSR)
        return cusparseCreateCsr(SHAPE, index_buffer, columns, values, INDEX_32, INDEX_32,
                                 BASE_ZERO, TYPE);
    if (operands.format == COO)
        return cusparseCreateCoo(SHAPE, index_buffer, columns, values, INDEX_32, BASE_ZERO, TYPE);
    return cusparseCreateSlicedEll(SHAPE, operands.stored, SLICE, index_buffer, columns, values,
                                   INDEX_32, INDEX_32, BASE_ZERO, TYPE);
}

/* A matrix keeps what was worked out for it, so each algorithm gets one of its own. */
void choose(int number)
{
    size_t bytes = 0;

    if (matrix) {
        CHECK(cusparseDestroySpMat(matrix));
        CHECK(cusparseDestroyDnVec(x_vector));
        CHECK(cusparseDestroyDnVec(y_vector));
    }
    algorithm = number;
    CHECK(describe_matrix());
    CHECK(cusparseCreateDnVec(&x_vector, operands.width, x, TYPE));
    CHECK(cusparseCreateDnVec(&y_vector, operands.rows, y, TYPE));
    CHECK(cudaMemset(y, 0, BYTES(operands.rows)));
    CHECK(cusparseSpMV_bufferSize(PRODUCT, &bytes));
    replace(&workspace, NULL, bytes + 1);
    CHECK(cusparseSpMV_preprocess(PRODUCT, workspace));
}

void repeat(int count)
{
    for (int i = 0; i < count; i++)
        CHECK(cusparseSpMV(PRODUCT, workspace));
}

void finish(void)
{
    CHECK(cudaDeviceSynchronize());
}

void download(void *to)
{
    CHECK(cudaMemcpy(to, y, BYTES(operands.rows), TO_HOST));
}
