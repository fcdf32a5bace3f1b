/* What the user asked a run to measure. An empty list leaves that choice to the preset. */
#pragma once

#include "model/matrix-reading.h"
#include "model/tuning.h"

/* The rungs of a family's size axis to run, in place of the preset's. */
typedef struct {
    ClaRecord record;
    char *family;
    gint64 from;
    gint64 to; /* 0 for the headline size */
} ClaSizeRange;

/* A user's matrix. Entries are counted after mirroring and summing duplicates. */
typedef struct {
    ClaRecord record;
    char *name; /* the file's stem, which is its case */
    gint64 rows;
    gint64 cols;
    gint64 nnz;
    gint64 shortest_row;
    gint64 median_row;
    gint64 longest_row;
    gint64 empty_rows;
    double sum;
    double frobenius;
    ClaMatrixReading *reading;
} ClaMatrixInfo;

/* A user's .cl file. */
typedef struct {
    ClaRecord record;
    char *name;            /* its stem */
    GBytes *source;        /* with the files that it includes from beside it written out */
    char **tests;          /* their names, all different; none if it is only to be built */
    char **units;          /* for each test, that of its figure */
    char **sweeps;         /* for each, the name of the test that it is one setting of; or empty */
    GArray *launch_counts; /* of gint64: for each, as in ClaJob */
    GBytes *module;        /* SPIR-V, in place of the source's code; or empty */
    GBytes *folder;        /* the path that its data files are under */
    GBytes *root;          /* on another host, what stands for “/” in their paths; or empty */
    char **paths;          /* its own, and those of its includes and its module */
} ClaKernelFile;

typedef enum {
    CLA_PRESET_QUICK,
    CLA_PRESET_STANDARD,
    CLA_PRESET_THOROUGH,
} ClaPreset;

extern const char *const cla_preset_names[];

typedef struct ClaPlan {
    ClaRecord record;
    guint kind; /* for cla_plan_kind() */
    ClaPreset preset;
    char **contexts;   /* ids of contexts or of SDKs */
    char **families;   /* narrows the preset to these */
    char **benchmarks; /* benchmarks or families to run with all their cases */
    char **cases;
    guint precisions;    /* CLA_PRECISION_BIT() of each */
    GArray *sizes;       /* of gint64 */
    char **shapes;       /* as in ClaJob, for the benchmarks that take them */
    GPtrArray *ranges;   /* of ClaSizeRange */
    GPtrArray *matrices; /* of ClaMatrixInfo */
    char *profile;
    gboolean same_kernels;   /* no SDK gets another variant than its hardware's */
    double timeout;          /* caps every stage's deadline, if above 0 */
    GPtrArray *kernel_files; /* of ClaKernelFile, which replace what it would run */
    gint64 repeat;           /* how often everything runs; 0 leaves it to the preset */
    char *build_options;
    char **environment;    /* NAME=VALUE, for the drivers */
    gboolean no_cache;     /* neither cached binaries nor the drivers' own caches are used */
    GPtrArray *tunings;    /* of ClaTuning: the user's, to apply */
    double budget;         /* the seconds for all of the tuning; 0 for a minute a benchmark */
    double duration;       /* of a stress test or a hunt, in seconds */
    gint64 seed;           /* of a hunt's kernels */
    double memory_share;   /* of each device's, that it tests */
    gboolean undiagnosed;  /* a check leaves its failures as they are */
    char **known_failures; /* as analysis/known-failures.h has them */
    double tolerance;      /* as in ClaJob */
    char *output_folder;   /* where the outputs of the user's kernels are saved; or empty */
    char **empty_files;    /* the .cl files that were passed over */
    char **readable;       /* what the user lets kernels read outside their folders */

    GBytes *command; /* the words of a program to try, each ended by a NUL */
    GBytes *results; /* likewise, the files that it writes */
    char *program;   /* in place of those, one that Clarena has a workload for; or empty */

    char **hosts;         /* destinations for ssh */
    char **copy_to;       /* those of them that may be given a bundle */
    gboolean slurm;       /* it runs on the nodes that srun gives */
    char **slurm_options; /* the user's, for that */
    gboolean remote_only; /* the SDKs of this machine are left alone */
} ClaPlan;

CLA_DECLARE_RECORD(ClaSizeRange, cla_size_range)
CLA_DECLARE_RECORD(ClaMatrixInfo, cla_matrix_info)
CLA_DECLARE_RECORD(ClaKernelFile, cla_kernel_file)
CLA_DECLARE_RECORD(ClaPlan, cla_plan)

/* The seconds of a stress test and the share of memory, unless the user chooses; and the most. */
#define CLA_STRESS_SECONDS 600
#define CLA_STRESS_MEMORY_SHARE 0.8
#define CLA_STRESS_MAX_HOURS 48

/* The benchmarks whose figures are held against what the hardware should reach. */
#define CLA_BENCHMARK_PEAK "peak.fma"
#define CLA_BENCHMARK_BANDWIDTH "vector.triad"
#define CLA_BENCHMARK_LINK "transfer.write"
#define CLA_CASE_LINK "pinned"

/* Adds @size to the plan's sizes, which stay ascending and distinct. */
void cla_plan_add_size(ClaPlan *plan, gint64 size);

/* Each adds a copy, with a number after its name if another has that name. */
void cla_plan_add_matrix(ClaPlan *plan, const ClaMatrixInfo *matrix);
void cla_plan_add_kernel_file(ClaPlan *plan, const ClaKernelFile *file);

/* Whether @plan runs @context. */
gboolean cla_plan_has_context(const ClaPlan *plan, const ClaContext *context);

/* Whether the user has said what to run, beyond a preset and its families. */
gboolean cla_plan_is_specific(const ClaPlan *plan);
