/* A task's operation is a list of steps: kernels with their arguments set, launched in order. */
#pragma once

#include "worker/buffer.h"
#include "worker/program.h"

typedef struct {
    guint dimensions;
    gsize global[3];
    gsize local[3]; /* zeros leave the choice to the SDK */
    gsize offset[3];
} ClaRange;

typedef struct {
    cl_kernel kernel;
    ClaRange range;
    gsize excess; /* the work-items in a group, if they are more than the kernel's limit; or 0 */
    gsize limit;
    gboolean counted; /* its kernel keeps the tally, and can be launched in pieces */
    guint first_group_argument;
    gsize piece;   /* the groups that go to the device at a time; 0 to leave that to the driver */
    gint64 number; /* in the record of calls */
} ClaStep;

typedef struct {
    gboolean normalised;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
} ClaSamplerMode;

/* A buffer or a sampler; or else, if there is a @size, that many @bytes, which for local memory and
 * for a null pointer are NULL; or else a number of the type @element. */
typedef struct {
    const ClaBuffer *buffer;
    const ClaSamplerMode *sampler;
    gsize size;
    gconstpointer bytes;
    ClaScalar element;
    double number;
} ClaArgument;

#define CLA_MEMORY(value) ((ClaArgument){.buffer = (value)})
#define CLA_UINT(value) ((ClaArgument){.element = CLA_SCALAR_UINT, .number = (value)})

/* Appends a launch of the kernel @name in @groups work-groups, if there are any. The kernel takes
 * TALLY after @arguments, and starts with COUNT_LAUNCH. */
void cla_steps_add(ClaTask *task, ClaProgram program, const char *name, gsize groups,
                   const ClaArgument *arguments, guint count);

#define CLA_STEP(task, program, name, groups, ...)                                                 \
    cla_steps_add(task, program, name, groups, (const ClaArgument[]){__VA_ARGS__},                 \
                  sizeof((const ClaArgument[]){__VA_ARGS__}) / sizeof(ClaArgument))

/* @range, with the job's local size if it has one. */
ClaRange cla_steps_settle_range(const ClaTask *task, ClaRange range);

/* Appends a launch over @range, for a kernel that keeps no tally. */
void cla_steps_add_range(ClaTask *task, ClaProgram program, const char *name, ClaRange range,
                         const ClaArgument *arguments, guint count);

/* It holds for the launches that are enqueued from now on. */
void cla_step_set_argument(ClaTask *task, const ClaStep *step, guint index,
                           const ClaArgument *argument);

/* The most work-items that the kernel @name can have in a group of one dimension; 1 after a
 * failure. Ask before adding any step. */
gsize cla_steps_find_group_limit(ClaTask *task, ClaProgram program, const char *name);

/* Enqueues every step once. */
void cla_steps_enqueue(ClaTask *task);

/* Enqueues @count work-groups of a counted step from the group @first on, and flushes the queue. */
void cla_step_enqueue_piece(ClaTask *task, const ClaStep *step, gsize first, gsize count);

static inline gsize cla_step_count_groups(const ClaStep *step)
{
    return step->range.global[0] / step->range.local[0];
}

/* Waits for all that has been enqueued. */
void cla_steps_finish(ClaTask *task);

/* Tells the tally what has been launched since the last call. */
void cla_steps_account(ClaTask *task);

/* Runs the steps @repeats times, and returns the seconds that took by the device's own clock.
 * None of them may have pieces. */
double cla_steps_profile(ClaTask *task, guint repeats);

/* Runs steps that are no part of the operation, waits for them, and empties the list. */
void cla_steps_run_once(ClaTask *task);

/* Empties the list, with failures going to @outcome. */
void cla_steps_release(ClaTask *task, ClaAttempt *outcome);
