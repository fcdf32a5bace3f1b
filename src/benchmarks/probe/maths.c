/* The accuracy of arithmetic and of the common functions, against the OpenCL specification. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define ITEMS 512

/* In the order of maths.cl, with the error allowed in units in the last place: in fp32, in fp64,
 * and in either under the embedded profile. */
#define FUNCTIONS(X)                                                                               \
    X("multiply", (x * y), 0.5, 0.5, 0.5)                                                          \
    X("divide", x / y, 2.5, 0.5, 3)                                                                \
    X("fma", fmal(x, y, x), 0.5, 0.5, 0.5)                                                         \
    X("sqrt", sqrtl(fabsl(x)), 3, 0.5, 4)                                                          \
    X("rsqrt", 1 / sqrtl(fabsl(x)), 2, 2, 4)                                                       \
    X("exp", expl(x), 3, 3, 4)                                                                     \
    X("log", logl(fabsl(x)), 3, 3, 4)                                                              \
    X("pow", powl(fabsl(x), y), 16, 16, 16)                                                        \
    X("sin", sinl(x), 4, 4, 4)                                                                     \
    X("cos", cosl(x), 4, 4, 4)                                                                     \
    X("tan", tanl(x), 5, 5, 5)                                                                     \
    X("atan2", atan2l(x, y), 6, 6, 6)

#define NAME(name, formula, ...) name,
#define FORMULA(name, formula, ...) formula,
#define LIMITS(name, formula, ...) {__VA_ARGS__},

static const char *const cases[] = {FUNCTIONS(NAME) NULL};
static const double limits[][3] = {FUNCTIONS(LIMITS)};

typedef struct {
    int function;
    double x[ITEMS];
    double y[ITEMS];
    ClaBuffer *out;
} Maths;

static long double apply(int function, long double x, long double y)
{
    return (long double[]){FUNCTIONS(FORMULA)}[function];
}

static void add_step(ClaTask *task, Maths *maths)
{
    ClaProgram program = cla_probe_build(task, "maths");
    ClaBuffer *x = cla_values_upload(task, ITEMS, maths->x, 1);
    ClaBuffer *y = cla_values_upload(task, ITEMS, maths->y, 1);

    maths->out = cla_values_output(task, ITEMS);
    cla_steps_add_range(
        task, program, "probe",
        cla_steps_settle_range(task, (ClaRange){1, .global = {ITEMS}, .local = {8}}),
        (ClaArgument[]){CLA_UINT(maths->function), CLA_MEMORY(x), CLA_MEMORY(y),
                        CLA_MEMORY(maths->out)},
        4);
}

/* Sizes from 1/64 to 64 for x, and from 1/4 to 4 for y, so that no result overflows. */
static void prepare_function(ClaTask *task, gpointer state)
{
    Maths *maths = state;

    maths->function = cla_name_lookup(cases, task->job->case_name);
    for (int i = 0; i < ITEMS; i++) {
        maths->x[i] = ldexp(cla_random_real(cla_values_stream(task, 1), i), i % 12 - 5);
        maths->y[i] = ldexp(cla_random_real(cla_values_stream(task, 2), i), i / 12 % 4 - 1);
    }
    add_step(task, maths);
}

/* Exact products: into the denormals, within them and out of them. */
static void prepare_denormals(ClaTask *task, gpointer state)
{
    Maths *maths = state;
    gboolean wide = task->job->precision == CLA_PRECISION_FP64;

    if (!wide && !task->abilities->denormals)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device does not claim denormals in fp32.");
    for (int i = 0; i < ITEMS; i++) {
        maths->x[i] = ldexp((wide ? DBL_MIN : FLT_MIN) * (i % 2 ? i : -i - 1), i % 3 ? -12 : 0);
        maths->y[i] = ldexp(1, i % 3 == 2 ? 14 : -10);
    }
    add_step(task, maths);
}

static double find_limit(const ClaTask *task, int function)
{
    gboolean wide = task->job->precision == CLA_PRECISION_FP64;

    if (!task->abilities->embedded)
        return limits[function][wide];
    return MAX(limits[function][2], task->abilities->truncates && !wide ? 1 : 0);
}

static void verify(ClaTask *task, gpointer state)
{
    const Maths *maths = state;
    gboolean wide = task->job->precision == CLA_PRECISION_FP64;
    g_autofree double *out = cla_values_download(task, maths->out);

    for (gsize i = 0; i < ITEMS && cla_task_ok(task); i++) {
        long double exact = apply(maths->function, maths->x[i], maths->y[i]);
        long double unit =
            cla_scalar_last_place(wide ? CLA_SCALAR_DOUBLE : CLA_SCALAR_FLOAT, exact);
        /* The margin is for the host's own error. */
        long double tolerance = (find_limit(task, maths->function) + 0.01) * unit;

        if (!(fabsl(out[i] - exact) <= tolerance))
            cla_check_fail(task, "out", i, out[i], (double) exact,
                           (double) (tolerance + fabsl(exact - (double) exact)));
    }
}

const ClaBenchmark cla_probe_maths = {
    .name = "probe.maths",
    .title = N_("Maths functions"),
    .summary =
        N_("Holds arithmetic and the common functions to the accuracy that OpenCL promises."),
    .cases = cases,
    .precisions = CLA_FP32_AND_FP64,
    .any_local_size = TRUE,
    .method = &(const ClaMethod){.state_size = sizeof(Maths),
                                 .prepare = prepare_function,
                                 .verify = verify},
};

const ClaBenchmark cla_probe_denormals = {
    .name = "probe.denormals",
    .title = N_("Denormals"),
    .summary =
        N_("Multiplies denormal numbers, where the device claims not to flush them to zero."),
    .precisions = CLA_FP32_AND_FP64,
    .any_local_size = TRUE,
    .method = &(const ClaMethod){.state_size = sizeof(Maths),
                                 .prepare = prepare_denormals,
                                 .verify = verify},
};
