/* A task's operation is a list of steps: kernels with their arguments set, launched in order. */
#pragma once

#include "worker/buffer.h"
#include "worker/program.h"

typedef struct {
    cl_kernel kernel;
    gsize global;
    gsize local;
} ClaStep;

/* A buffer, or else a number of the type @element. */
typedef struct {
    const ClaBuffer *buffer;
    ClaElement element;
    double number;
} ClaArgument;

#define CLA_MEMORY(value) ((ClaArgument){.buffer = (value)})
#define CLA_UINT(value) ((ClaArgument){.element = CLA_ELEMENT_UINT, .number = (value)})

/* Appends a launch of the kernel @name in @groups work-groups, if there are any. */
void cla_steps_add(ClaTask *task, ClaProgram program, const char *name, gsize groups,
                   const ClaArgument *arguments, guint count);

#define CLA_STEP(task, program, name, groups, ...)                                                 \
    cla_steps_add(task, program, name, groups, (const ClaArgument[]){__VA_ARGS__},                 \
                  sizeof((const ClaArgument[]){__VA_ARGS__}) / sizeof(ClaArgument))

/* Enqueues every step once. */
void cla_steps_enqueue(ClaTask *task);

/* Waits for all that has been enqueued. */
void cla_steps_finish(ClaTask *task);

/* Runs the steps @repeats times, and returns the seconds that took by the device's own clock. */
double cla_steps_profile(ClaTask *task, guint repeats);

/* Empties the list, with failures going to @outcome. */
void cla_steps_release(ClaTask *task, ClaAttempt *outcome);
