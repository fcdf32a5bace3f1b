/* For random weights w, C·w must be A·(B·w); and one element of each row is computed outright.
 * Where the tolerance of a whole row would hide a wrong element, that is done for each of several
 * stripes of columns. */
#include "benchmarks/dense/gemm-verify.h"

#include "benchmarks/common/parallel.h"
#include "benchmarks/common/reference.h"
#include "benchmarks/common/values.h"

#define STRIPE_COLUMNS 128
#define MAX_STRIPES 64

/* Matrix units cut their sums off towards zero, at least once for so many bytes of the depth. Those
 * errors do not cancel, and this many roundoffs for each cut cover them. */
#define BYTES_PER_CUT 16
#define ROUNDOFFS_PER_CUT 3.0

typedef struct {
    const ClaGemm *gemm;
    ClaRandom weights;
    gsize stripes;
    gsize stripe; /* its columns */
    double depth; /* as cla_check_sum() takes it */
    /* By row and stripe: */
    ClaTerms *b_weighted; /* B·w */
    double *b_narrow;   /* the same, with a row's sums ahead of its squares; if there are stripes */
    ClaTerms *weighted; /* A·(B·w) */
    ClaTerms *c_weighted; /* C·w */
    double *c_sampled;    /* one element of each row */
} Check;

static double a_element(const ClaGemm *gemm, gsize i, gsize k)
{
    return gemm->scale *
           cla_random_real(gemm->a, i * gemm->product.a.row_step + k * gemm->product.a.column_step);
}

static double b_element(const ClaGemm *gemm, gsize k, gsize j)
{
    return gemm->scale *
           cla_random_real(gemm->b, k * gemm->product.b.row_step + j * gemm->product.b.column_step);
}

static ClaTerms sum_element(gconstpointer data, gsize index)
{
    const ClaGemm *gemm = data;
    gsize i = index / gemm->product.n;
    gsize j = index % gemm->product.n;
    ClaTerms terms = {0};

    for (gsize k = 0; k < gemm->product.depth; k++)
        cla_terms_add(&terms, (long double) a_element(gemm, i, k) * b_element(gemm, k, j));
    return terms;
}

static gsize sampled_column(const Check *check, gsize i)
{
    return cla_random_bits(check->weights, check->gemm->product.n + i) % check->gemm->product.n;
}

static ClaTerms sum_sample(gconstpointer data, gsize i)
{
    const Check *check = data;

    return sum_element(check->gemm, i * check->gemm->product.n + sampled_column(check, i));
}

static gsize end_stripe(const Check *check, gsize stripe)
{
    return MIN((stripe + 1) * check->stripe, check->gemm->product.n);
}

static ClaTerms weigh_b(gconstpointer data, gsize index)
{
    const Check *check = data;
    gsize k = index / check->stripes;
    gsize stripe = index % check->stripes;
    ClaTerms terms = {0};

    for (gsize j = stripe * check->stripe; j < end_stripe(check, stripe); j++)
        cla_terms_add(&terms, (long double) b_element(check->gemm, k, j) *
                                  cla_random_real(check->weights, j));
    return terms;
}

static ClaTerms weigh_whole_row(gconstpointer data, gsize i)
{
    const Check *check = data;
    ClaTerms terms = {0};

    for (gsize k = 0; k < check->gemm->product.depth; k++)
        cla_terms_add_scaled(&terms, a_element(check->gemm, i, k), &check->b_weighted[k]);
    return terms;
}

/* Doubles are precise enough for what has stripes, and the compiler can use vectors of them. */
static gboolean weigh_stripes(gpointer data, gsize first, gsize count)
{
    const Check *check = data;
    gsize stripes = check->stripes;

    for (gsize i = first; i < first + count; i++) {
        double sums[MAX_STRIPES] = {0};
        double squares[MAX_STRIPES] = {0};

        for (gsize k = 0; k < check->gemm->product.depth; k++) {
            const double *row = check->b_narrow + 2 * k * stripes;
            double a = a_element(check->gemm, i, k);

            for (gsize s = 0; s < stripes; s++) {
                sums[s] += a * row[s];
                squares[s] += a * a * row[stripes + s];
            }
        }
        for (gsize s = 0; s < stripes; s++)
            check->weighted[i * stripes + s] = (ClaTerms){sums[s], squares[s]};
    }
    return TRUE;
}

static void weigh_product(ClaTask *task, Check *check)
{
    const ClaProduct *product = &check->gemm->product;
    gsize stripes = check->stripes;
    gsize count = product->depth * stripes;

    check->b_weighted =
        cla_task_keep(task, cla_reference_compute(weigh_b, check, 0, count, check->stripe), g_free);
    if (stripes == 1) {
        check->weighted = cla_task_keep(
            task, cla_reference_compute(weigh_whole_row, check, 0, product->m, product->depth),
            g_free);
        return;
    }
    check->b_narrow = cla_task_array(task, double, 2 * count);
    for (gsize i = 0; i < count; i++) {
        double *row = check->b_narrow + i / stripes * 2 * stripes;

        row[i % stripes] = (double) check->b_weighted[i].sum;
        row[stripes + i % stripes] = (double) check->b_weighted[i].squares;
    }
    check->weighted = cla_task_array(task, ClaTerms, product->m * stripes);
    cla_parallel_run(weigh_stripes, check, product->m, cla_parallel_share(product->depth));
}

ClaTerms cla_gemm_weigh_row(const double *row, gsize first, gsize end, ClaRandom weights)
{
    ClaTerms terms = {0};

    for (gsize j = first; j < end; j++)
        cla_terms_add(&terms, (long double) row[j] * cla_random_real(weights, j));
    return terms;
}

static gboolean weigh_c(gpointer data, gsize first, gsize count, const double *row)
{
    const Check *check = data;
    gsize i = first / count;

    check->c_sampled[i] = row[sampled_column(check, i)];
    for (gsize s = 0; s < check->stripes; s++) {
        ClaTerms *terms = &check->c_weighted[i * check->stripes + s];

        *terms = cla_gemm_weigh_row(row, s * check->stripe, end_stripe(check, s), check->weights);
        /* The check will end here, and arithmetic on NaN is slow. */
        if (!isfinite(terms->sum))
            return FALSE;
    }
    return TRUE;
}

/* Computes a stripe of row @i, to name its first element that is wrong. */
static void find_culprit(ClaTask *task, const Check *check, gsize i, gsize stripe)
{
    const ClaProduct *product = &check->gemm->product;
    gsize first = i * product->n + stripe * check->stripe;
    gsize count = end_stripe(check, stripe) - stripe * check->stripe;
    g_autofree double *values = cla_values_read(task, product->c.buffer, first, count);
    g_autofree ClaTerms *elements =
        cla_reference_compute(sum_element, check->gemm, first, count, product->depth);

    for (gsize j = 0; j < count; j++)
        if (!cla_check_sum(task, "C", first + j, values[j], &elements[j], check->depth))
            return;
}

static Check plan(const ClaTask *task, const ClaGemm *gemm)
{
    const ClaProduct *product = &gemm->product;
    Check check = {gemm, cla_values_stream(task, 3), 1, product->n, .depth = product->depth};

    if (cla_task_sum_format(task) == cla_task_format(task))
        return check;

    double cuts =
        (double) product->depth * cla_scalar_size(cla_task_format(task)->type) / BYTES_PER_CUT;
    check.depth = pow(sqrt(product->depth) + ROUNDOFFS_PER_CUT * ceil(cuts) / CLA_CHECK_MARGIN, 2);
    check.stripe = MAX(STRIPE_COLUMNS, cla_divide_up(product->n, MAX_STRIPES));
    check.stripes = cla_divide_up(product->n, check.stripe);
    return check;
}

void cla_gemm_verify(ClaTask *task, const ClaGemm *gemm)
{
    const ClaProduct *product = &gemm->product;
    Check check = plan(task, gemm);

    check.c_weighted = cla_task_array(task, ClaTerms, product->m * check.stripes);
    check.c_sampled = cla_task_array(task, double, product->m);
    cla_values_visit(task, product->c.buffer, product->n, weigh_c, &check);
    weigh_product(task, &check);

    g_autofree ClaTerms *samples =
        cla_reference_compute(sum_sample, &check, 0, product->m, product->depth);
    for (gsize place = 0; place < product->m * check.stripes && cla_task_ok(task); place++) {
        const ClaTerms *expected = &check.weighted[place];
        long double sum = check.c_weighted[place].sum;
        gsize i = place / check.stripes;

        if (!(fabsl(sum - expected->sum) <= cla_check_tolerance(task, expected, check.depth)))
            find_culprit(task, &check, i, place % check.stripes);
        cla_check_relation(task, "(C·w)", place, sum, expected, check.depth);
        if ((place + 1) % check.stripes == 0)
            cla_check_sum(task, "C", i * product->n + sampled_column(&check, i), check.c_sampled[i],
                          &samples[i], check.depth);
    }
}
