#include "model/shape.h"

#include "base/text.h"

#include <math.h>

char *cla_shape_format(ClaShape shape)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT, shape.m,
                           shape.n, shape.k);
}

ClaShape cla_shape_of_job(const ClaJob *job)
{
    g_auto(GStrv) parts = g_strsplit(job->shape, "x", 3);
    gint64 sides[] = {1, 1, 1};

    if (!*parts)
        return (ClaShape){job->size, job->size, job->size};
    for (guint i = 0; i < G_N_ELEMENTS(sides) && parts[i]; i++)
        sides[i] = CLAMP(g_ascii_strtoll(parts[i], NULL, 10), 1, G_MAXINT64 / 2);
    return (ClaShape){sides[0], sides[1], sides[2]};
}

void cla_shape_apply(const char *text, ClaJob *job)
{
    cla_text_set(&job->shape, text);

    ClaShape shape = cla_shape_of_job(job);
    job->size = llround(cbrt((double) shape.m * shape.n * shape.k));
}
