#include "benchmarks/common/views.h"

#include "benchmarks/common/values.h"
#include "worker/image.h"

static gboolean is_wanted(const ClaTask *task)
{
    return cla_task_parameter_or(task, "IMAGES", 0) != 0;
}

void cla_views_require(ClaTask *task, gsize width)
{
    gsize bytes = width * cla_values_size(task);

    if (!is_wanted(task))
        return;
    cla_task_require(task, bytes == CLA_VIEW_PIXEL_BYTES || bytes == 2 * CLA_VIEW_PIXEL_BYTES);
    cla_image_require_view(task, 1);
}

ClaViews cla_views_new(ClaTask *task, const ClaBuffer *first, const ClaBuffer *second)
{
    if (!is_wanted(task))
        return (ClaViews){0};

    const ClaBuffer *view = cla_image_new_view(task, first);
    return (ClaViews){view, second == first ? view : cla_image_new_view(task, second)};
}
