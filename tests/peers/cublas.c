/* Calls cuBLAS again and again, with nothing in between. It declares the little that it uses, so
 * that it builds where CUDA's headers are missing. Each function returns cuBLAS's status. */

typedef struct Cublas Cublas;

enum {
    UPPER = 1,
    RIGHT = 1,
    PLAIN = 0,
    NON_UNIT = 0,
    DEFAULT_ALGORITHM = -1
};

int cublasGemmEx(Cublas *, int, int, int, int, int, const void *, const void *, int, int,
                 const void *, int, int, const void *, void *, int, int, int, int);
int cublasStrsm_v2(Cublas *, int, int, int, int, int, int, const void *, const void *, int, void *,
                   int);
int cublasAxpyEx(Cublas *, int, const void *, int, const void *, int, int, void *, int, int, int);
int cublasDotEx(Cublas *, int, const void *, int, int, const void *, int, int, void *, int, int);
int cublasScopy_v2(Cublas *, int, const void *, int, void *, int);

/* As in cublas.py. Matrices are stored by rows, so cuBLAS is asked for the transposed result. */
typedef struct {
    Cublas *cublas;
    const void *a;
    const void *b;
    void *c;
    const void *one;
    const void *zero;
    int m;
    int n;
    int k;
    int a_transposed;
    int b_transposed;
    int operand_type;
    int result_type;
    int compute_type;
} Call;

int gemm(const Call *call)
{
    return cublasGemmEx(call->cublas, call->b_transposed, call->a_transposed, call->n, call->m,
                        call->k, call->one, call->b, call->operand_type,
                        call->b_transposed ? call->k : call->n, call->a, call->operand_type,
                        call->a_transposed ? call->m : call->k, call->zero, call->c,
                        call->result_type, call->n, call->compute_type, DEFAULT_ALGORITHM);
}

/* In fp32. As in Clarena, each solve starts from a copy of the right-hand sides. */
int trsm(const Call *call)
{
    int n = call->n;
    int status = cublasScopy_v2(call->cublas, n * n, call->b, 1, call->c, 1);

    if (status != 0)
        return status;
    return cublasStrsm_v2(call->cublas, RIGHT, UPPER, PLAIN, NON_UNIT, n, n, call->one, call->a, n,
                          call->c, n);
}

int axpy(const Call *call)
{
    int type = call->result_type;

    return cublasAxpyEx(call->cublas, call->n, call->one, type, call->a, type, 1, call->c, type, 1,
                        type);
}

int dot(const Call *call)
{
    int type = call->result_type;

    return cublasDotEx(call->cublas, call->n, call->a, type, 1, call->b, type, 1, call->c, type,
                       type);
}

int repeat(int (*operation)(const Call *), const Call *call, int count)
{
    int status = 0;

    while (status == 0 && count-- > 0)
        status = operation(call);
    return status;
}
