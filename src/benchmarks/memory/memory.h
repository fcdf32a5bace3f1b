/* What the memory family shares. */
#pragma once

#include "benchmarks/common/kernels.h"
#include "benchmarks/registry.h"

extern const ClaSizeAxis cla_working_set_axis;

/* Whether the task is to do only a little of its work, since nobody takes its time seriously. */
static inline gboolean cla_memory_is_token(const ClaTask *task)
{
    return task->job->budget == 0 || task->device->device_type == CLA_DEVICE_SIMULATOR;
}

/* The teams that keep every compute unit busy. */
static inline gsize cla_memory_count_teams(const ClaTask *task)
{
    return cla_memory_is_token(task) ? 3 : 4 * cla_context_guess_units(task->device);
}
