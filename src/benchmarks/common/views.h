/* With the setting IMAGES, kernels read two of their inputs through images; see views.cl. */
#pragma once

#include "worker/step.h"

/* Images of two buffers' memory. Without IMAGES, both are NULL. */
typedef struct {
    const ClaBuffer *first;
    const ClaBuffer *second;
} ClaViews;

/* Ends the task as unfit if its profile asks for images that the device does not have, or whose
 * pixels do not make up a vector of @width. Call it before building with views.cl. */
void cla_views_require(ClaTask *task, gsize width);

/* The task owns the result. No kernel may write to a buffer while it reads its view. */
ClaViews cla_views_new(ClaTask *task, const ClaBuffer *first, const ClaBuffer *second);

/* As CLA_STEP(), for a kernel whose arguments end with VIEWS. */
#define CLA_STEP_WITH_VIEWS(task, program, name, groups, views, ...)                               \
    ((views).first ? CLA_STEP(task, program, name, groups, __VA_ARGS__, CLA_MEMORY((views).first), \
                              CLA_MEMORY((views).second))                                          \
                   : CLA_STEP(task, program, name, groups, __VA_ARGS__))
