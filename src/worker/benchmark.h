/* A benchmark: what the catalogue says of it, and the functions that the harness calls. */
#pragma once

#include "model/catalogue.h"
#include "worker/reservation.h"
#include "worker/step.h"

#include <glib/gi18n.h>

#define CLA_FP32_AND_FP64                                                                          \
    (CLA_PRECISION_BIT(CLA_PRECISION_FP32) | CLA_PRECISION_BIT(CLA_PRECISION_FP64))

/* The sizes first, first × factor, … last. The other members are ClaBenchmarkInfo's. */
typedef struct {
    const char *label;
    const char *unit;
    gint64 first;
    gint64 last;
    gint64 factor;
    gint64 cpu_size;
    gint64 gpu_size;
    gint64 simulator_size;
    gint64 trial_size;
    double growth;
} ClaSizeAxis;

/* As ClaParameter. The values end at the first 0, and a list of these at one with no name. */
typedef struct {
    const char *variant;
    const char *name;
    gint64 values[12];
} ClaParameterValues;

/* How a benchmark runs. Each function gets the same @state_size bytes, zeroed at first. */
typedef struct {
    gsize state_size;
    double least_budget; /* seconds to sample for, if the job allows less */
    gboolean builds;     /* each operation builds a program of its own */
    /* Each operation adds to what the last one left, so the first is verified on its own too. */
    gboolean accumulates;
    /* Optional: completes @info from the benchmark's @detail. */
    void (*describe)(gconstpointer detail, ClaBenchmarkInfo *info);
    /* Optional: the size that the job comes to, if not the one it asks for. */
    gint64 (*true_size)(const ClaJob *job);
    /* Reserves memory, builds, uploads the inputs, adds the steps and counts the work. */
    void (*prepare)(ClaTask *task, gpointer state);
    /* Optional: starts one operation, in place of enqueuing the steps. */
    void (*launch)(ClaTask *task, gpointer state);
    /* Optional, for an operation that is more than launches, which count themselves: looks for the
     * traces of the one that has just run, off the clock. Returns what is amiss, or NULL. */
    const char *(*confirm)(ClaTask *task, gpointer state);
    /* Optional, for launches that keep no tally: times @count of them, in place of the harness,
     * and makes sure that they were carried out. */
    double (*time_batch)(ClaTask *task, gpointer state, guint count);
    /* Checks the outputs on the host, and fails the task at the first that is wrong. It is
     * NULL only if preparing or launching does that. */
    void (*verify)(ClaTask *task, gpointer state);
    /* Optional: has the last word on a job that has failed. */
    void (*excuse)(ClaTask *task, gpointer state);
    /* Optional: the figure that threads in C reach for the same work on the host; 0 if none. */
    double (*time_native)(ClaTask *task);
    /* For a stress test, in place of verifying: adds to @point the wrong results since the last
     * call, which do not fail the task. */
    void (*inspect)(ClaTask *task, gpointer state, ClaPoint *point);
} ClaMethod;

/* The members up to the parameters are ClaBenchmarkInfo's; strings and lists may be NULL. One with
 * no unit is a probe. */
typedef struct {
    const char *name;
    const char *title;
    const char *summary;
    const char *unit;
    const char *format;
    const char *const *cases;
    const int *case_weights;
    guint precisions;
    ClaRank rank;
    double per_second;
    gboolean takes_matrix;
    gboolean takes_shape;
    gboolean needs_matrix_units;
    gboolean shows_all_cases;
    gboolean maps_caches;
    gboolean any_local_size;
    const ClaParameterValues *parameters;
    const ClaSizeAxis *size_axis;
    const ClaMethod *method;
    gconstpointer detail; /* for a method that serves several benchmarks */
} ClaBenchmark;

/* The caller unrefs the result. */
ClaBenchmarkInfo *cla_benchmark_describe(const ClaBenchmark *benchmark);
