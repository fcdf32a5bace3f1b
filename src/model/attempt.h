/* A job is one measurement to make; an attempt is what came of making it once. */
#pragma once

#include "model/call-trace.h"
#include "model/freedom.h"
#include "model/number-format.h"
#include "model/output.h"
#include "model/series.h"
#include "model/status.h"

/* Stand-ins for a benchmark's name, in the rows of failures that belong to none. */
#define CLA_BENCHMARK_DISCOVER "discover"
#define CLA_BENCHMARK_RELEASE "release"

/* What runs a test of a user's own kernel. */
#define CLA_BENCHMARK_KERNEL "kernel"

/* Each case of this family is a built-in function. */
#define CLA_FAMILY_BUILTIN "builtin"

/* What runs a kernel that Clarena has generated. */
#define CLA_BENCHMARK_GENERATED "generated.kernel"

/* The file of a failing kernel that has been shrunk. */
#define CLA_REDUCED_FILE "reduced.cl"

/* In a detail, what a checking simulator found wrong with the kernel follows this. */
#define CLA_COMPLAINT "Oclgrind reports "

/* Samples are disturbed if other programs took more than this share of the processor. */
#define CLA_DISTURBED_SHARE 0.05

/* On a GPU, shorter kernels go at the host's pace. */
#define CLA_LONG_KERNEL_SECONDS 1e-4

/* Loops of native code, whose speeds show what state a CPU is in. */
typedef enum {
    CLA_HOST_SPEED_SCALAR, /* GOP/s */
    CLA_HOST_SPEED_VECTOR, /* GFLOP/s */
    CLA_HOST_SPEED_MEMORY, /* GB/s */
    CLA_HOST_SPEEDS,
} ClaHostSpeed;

typedef struct {
    ClaRecord record;
    char *benchmark;
    char *case_name;
    char *label; /* what people call that case, if it is not its name; or empty */
    ClaPrecision precision;
    gint64 size; /* as asked for; 0 if the benchmark has none */
    char *shape; /* "8x4x2" for a product that was given by its sides, whose size is then nominal */
    gboolean on_matrix_units;
    gint64 matrix;        /* the user's matrix, counted from 1 in the plan; 0 for a generated one */
    char *profile;        /* where the variant and the parameters come from */
    char *variant;        /* which of the benchmark's kernels */
    char **parameters;    /* NAME=VALUE, all integers */
    double budget;        /* seconds to spend on samples; 0 to launch once, untimed */
    gint64 cache_bytes;   /* the hardware's last-level cache */
    char *options;        /* the user's build options, which follow the benchmark's own */
    char *binaries;       /* their owner in the cache of binaries; empty to build from source */
    GArray *local_size;   /* of gint64: replaces that of a probe or a user's test, unless empty */
    gint64 kernel_file;   /* the user's, counted from 1 in the plan; 0 for none */
    gint64 test;          /* of that file, counted from 0 */
    gboolean follows;     /* the record of its calls goes on from the previous job's */
    gboolean shares;      /* the next job has inputs of this kind and size, so they may be kept */
    double patience;      /* seconds to spend on sampling again if other programs disturb it */
    double warm_up;       /* seconds of load before the samples, for the sensors to follow */
    gboolean with_native; /* the same work is timed in C too, if the benchmark can */
    double duration;      /* the seconds of a stress test */
    gboolean keeps_inputs; /* the record of its calls leaves out no data, however large */

    /* These are for a built-in function, whose variant, if it has one, is the overload to try. */
    char **companions;   /* the cases in its program, with its own; none for one to each overload */
    gboolean all_widths; /* of vectors */

    /* These are for a generated kernel. */
    GBytes *source;         /* its file, unless its case says which it is */
    gboolean is_experiment; /* a failure will be confirmed in another worker */

    /* These are for a user's kernel. */
    gboolean builds_only;   /* its file has no test */
    char *unit;             /* of its figure, if it is timed */
    char *sweep;            /* the case that it is one setting of; or empty */
    gint64 launch_count;    /* how often the captured program launched it; 0 if that is not said */
    char *output_folder;    /* for what it leaves; or empty */
    gboolean saves_outputs; /* even those that its test has expected values for */
    GPtrArray *reference;   /* of ClaOutput in that folder: what it has to agree with, if any */
    double tolerance;       /* for reals in that, unless its test has one; 0 for the usual */
    guint controls;       /* the ClaFreedoms that are taken away; its outputs are then only kept */
    gint64 nudge;         /* which of the nudges of CLA_FREEDOM_ACCURACY, counted from 0 */
    char **hidden_macros; /* those of CLA_FREEDOM_MACROS */
} ClaJob;

typedef enum {
    CLA_PURPOSE_MEASURE,
    CLA_PURPOSE_CONFIRM,     /* after a failure, alone in a fresh worker */
    CLA_PURPOSE_FRESH_CACHE, /* after a confirmed failure, without a cache that may be its cause */
    /* Not one attempt but a diagnosis of the job's failure: the detail is the conclusion, the log
     * lists the experiments, and the calls, if any, reproduce it better than the failure's own. */
    CLA_PURPOSE_DIAGNOSE,
    CLA_PURPOSE_COMPARE, /* what came of holding a user's kernel's outputs against other SDKs' */
} ClaPurpose;

/* How much a misbehaviour matters, from the most down. */
typedef enum {
    CLA_FAULT_EVERYDAY,  /* a crash, or a wrong answer in everyday code */
    CLA_FAULT_EDGE_CASE, /* a wrong answer only for extreme or special values */
    CLA_FAULT_ACCURACY,  /* an answer that is near, but not as near as OpenCL promises */
} ClaFaultRank;

extern const char *const cla_fault_rank_names[];

typedef struct {
    ClaRecord record;
    char *context; /* a context's id, or an SDK's for a failure in discovery */
    ClaJob *job;
    gint64 pass; /* over the contexts, counted from 1; run files call it "round" */
    ClaPurpose purpose;
    char *time; /* ISO 8601, UTC */
    ClaStatus status;
    ClaStage stage; /* where it failed */
    gboolean ours;  /* skipped through a fault of Clarena or of the machine */
    gboolean unfit; /* unsupported because the job's parameters exceed the device's limits */
    ClaFaultRank fault_rank;
    gboolean contained; /* wrong only in a value that it worked out, so its worker can go on */
    char *detail;
    char *log;        /* the end of the build log and of the driver's output */
    char *variant;    /* the kernels that ran, where the worker has the last word; or empty */
    gint64 size;      /* the true size, which for a grid may differ from the job's */
    double work;      /* what one operation counts: floating-point operations, or bytes */
    double bytes;     /* the least memory traffic of one operation, if it is bound by that */
    double intensity; /* floating-point operations for each byte of least traffic; 0 if unknown */
    double conversion_seconds; /* from CSR to the benchmark's format, on the host */
    gint64 longest_row;        /* of a sparse product's matrix; 0 if that is not known */
    double narrow_share;       /* of its stored columns, those that take 16 bits */
    gint64 panels;             /* of columns, in which its entries in COO are ordered; or 0 */
    GPtrArray *spent;          /* of ClaSpent, for a whole program */
    gint64 launches;           /* of kernels in one timed operation; 0 if that is not known */
    GArray *samples;           /* of double: seconds per operation */
    double disturbance;  /* the share of the processor that other programs took during those */
    double waited;       /* seconds of the job's patience that were used */
    GArray *host_speeds; /* of double, by ClaHostSpeed, about then; empty unless on a CPU */
    double max_error;
    double native;         /* the figure that threads in C reached just afterwards; or 0 */
    ClaReadings *readings; /* while it was under load */
    ClaCounters *counters; /* since the last attempt on its hardware */
    guint flags;           /* ClaFlags */
    char *backtrace;       /* of a crash, if one could be had */
    GPtrArray *calls;      /* of ClaCall, up to a misbehaviour */
    GPtrArray *outputs;    /* of ClaOutput, for a user's kernel */
    char *skeleton;        /* a header for a user's file that has none */
} ClaAttempt;

CLA_DECLARE_RECORD(ClaJob, cla_job)
CLA_DECLARE_RECORD(ClaAttempt, cla_attempt)

/* "dense.gemm nn fp32 1024". The caller frees the result. */
char *cla_job_describe(const ClaJob *job);

/* What people call its case. */
const char *cla_job_label_case(const ClaJob *job);

/* Its case and its shape, as far as it has them: "nn 8x4x2". The caller frees the result. */
char *cla_job_describe_case(const ClaJob *job);

/* The benchmark whose settings in a profile are @job's. */
const char *cla_job_profiled_as(const ClaJob *job);

/* The name of the kernels that ran, or were to. */
const char *cla_attempt_variant(const ClaAttempt *attempt);

/* Whether nothing can be trusted in the worker that made @attempt. */
static inline gboolean cla_attempt_spoils_worker(const ClaAttempt *attempt)
{
    return cla_status_is_misbehaviour(attempt->status) && !attempt->contained;
}

/* The value of @job's parameter @name, or 0 if it has none. */
gint64 cla_job_parameter(const ClaJob *job, const char *name);

/* Whether its profile asks for the instructions of NVIDIA's Hopper. */
gboolean cla_job_wants_wgmma(const ClaJob *job);

/* Adds the parameter @name, or replaces its value. */
void cla_job_set_parameter(ClaJob *job, const char *name, gint64 value);

/* Sets the status, stage and detail of @attempt. */
void cla_attempt_fail(ClaAttempt *attempt, ClaStatus status, ClaStage stage, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);
