/* What a plan comes to on each context: sweeps of one benchmark, case and precision over sizes. */
#pragma once

#include "model/attempt.h"
#include "model/plan.h"

/* The first round takes two passes over the contexts: the headlines, and then the rest. Each later
 * round is one more pass. */
#define CLA_PASS_REST 2

typedef struct {
    const ClaContext *context;
    const ClaBenchmarkInfo *benchmark;
    const ClaSdk *sdk;
    ClaJob *job;        /* with no size, budget or profile yet */
    int pass;           /* 1 for a headline, which every context runs before any runs the rest */
    int place;          /* among the plan's sweeps */
    int inputs;         /* the place of the first that has inputs of the same kind */
    GArray *sizes;      /* of gint64, ascending; just 0 if the benchmark has none */
    gint64 greatest;    /* of the sizes of all sweeps of its benchmark */
    double budget;      /* 0 in a check */
    double limit;       /* seconds for one operation, beyond which a size is left out; 0 for none */
    gboolean by_preset; /* the preset chose the sizes, so it goes on while its data fits a cache */
} ClaSweep;

/* The CLA_PRECISION_BIT() of each precision that @preset runs unless the plan names others. */
guint cla_sweep_precisions(ClaPreset preset);

/* How often @plan runs everything. */
int cla_sweep_rounds(const ClaPlan *plan);

/* The seconds that all rounds of one figure may come to, if it needs more than those. */
double cla_sweep_figure_seconds(const ClaPlan *plan);

/* The seconds on @context beyond which only the rounds that are a must are run. May be infinite. */
double cla_sweep_goal_seconds(const ClaPlan *plan, const ClaContext *context);

/* The sweeps of @plan, by context and benchmark. They point into @system. The caller unrefs the
 * array. */
GPtrArray *cla_sweeps_new(const ClaPlan *plan, const ClaSystem *system);

/* Appends the sizes at which to check the sweep's benchmark to @sizes. */
void cla_sweep_add_awkward_sizes(const ClaSweep *sweep, GArray *sizes);

/* Has @job, if it is at the last of those, use the kernels that only far larger sizes get. */
void cla_sweep_stand_in_for_large(const ClaSweep *sweep, ClaJob *job);

/* Adds the size axis's next size, and returns whether there is one. */
gboolean cla_sweep_extend(ClaSweep *sweep);

/* Why the context cannot run @sweep at all, or NULL. The caller frees the result. */
char *cla_sweep_obstacle(const ClaSweep *sweep);

/* Whether @size is only on a preset's way up to the headline, and so counts for less. */
gboolean cla_sweep_is_minor(const ClaSweep *sweep, gint64 size);

/* The job for the size at @index, with no profile yet. The caller unrefs the result. */
ClaJob *cla_sweep_job(const ClaSweep *sweep, guint index);

/* A rough guess at the seconds that the job for @size takes, to measure progress by. */
double cla_sweep_cost(const ClaSweep *sweep, gint64 size);
