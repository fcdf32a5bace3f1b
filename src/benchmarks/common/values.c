#include "benchmarks/common/values.h"

#include "benchmarks/common/parallel.h"
#include "worker/staging.h"

#include <CL/cl_half.h>
#include <float.h>

/* Few enough to stay in the nearest cache. */
#define VALUES_AT_A_TIME 1024

#define BYTES_IN_SHARE (512 << 10)

typedef struct {
    const double *values;
    double scale;
} Scaled;

ClaRandom cla_values_stream(const ClaTask *task, guint seed)
{
    int unused = DBL_MANT_DIG - cla_task_format(task)->digits;

    return (ClaRandom){seed, ((1ULL << (DBL_MANT_DIG - 1)) - 1) >> unused << unused};
}

gboolean cla_values_reserve(ClaTask *task, double total, double largest)
{
    return cla_reserve(task, (ClaNeeds){.device_bytes = total * cla_values_size(task),
                                        .largest_count = largest,
                                        .largest_element = cla_values_element(task)});
}

ClaBuffer *cla_values_output(ClaTask *task, gsize count)
{
    return cla_buffer_new(task, cla_values_element(task), count, CLA_BUFFER_OUTPUT);
}

typedef struct {
    ClaValuesSource source;
    gconstpointer data;
    ClaScalar element;
    gsize first;
    void *staged;
} Filling;

#define CONVERT(Type, converted)                                                                   \
    for (gsize i = 0; i < count; i++)                                                              \
        ((Type *) staged)[first + i] = (Type) (converted);                                         \
    return

/* bf16 is the upper half of a float. */
static guint16 to_bf16(float value)
{
    guint32 bits = 0;

    memcpy(&bits, &value, sizeof bits);
    return bits >> 16;
}

static void narrow(ClaScalar element, const double *values, gsize first, gsize count, void *staged)
{
    switch (element) {
    case CLA_SCALAR_FLOAT:
        CONVERT(float, values[i]);
    case CLA_SCALAR_HALF:
        CONVERT(cl_half, cl_half_from_float((float) values[i], CL_HALF_RTE));
    case CLA_SCALAR_USHORT:
        CONVERT(guint16, to_bf16((float) values[i]));
    case CLA_SCALAR_CHAR:
        CONVERT(gint8, values[i]);
    default:
        CONVERT(guint32, values[i]);
    }
}

static gboolean fill_share(gpointer data, gsize first, gsize count)
{
    const Filling *filling = data;
    double values[VALUES_AT_A_TIME];

    if (filling->element == CLA_SCALAR_DOUBLE) {
        filling->source(filling->data, filling->first + first, count,
                        (double *) filling->staged + first);
        return TRUE;
    }
    for (gsize end = first + count; first < end; first += VALUES_AT_A_TIME) {
        gsize length = MIN(end - first, VALUES_AT_A_TIME);

        filling->source(filling->data, filling->first + first, length, values);
        narrow(filling->element, values, first, length, filling->staged);
    }
    return TRUE;
}

static void fill(ClaTask *task, ClaBuffer *buffer, ClaValuesSource source, gconstpointer data)
{
    gsize piece = cla_staging_piece() / cla_scalar_size(buffer->element);

    for (gsize first = 0; first < buffer->count; first += piece) {
        gsize count = MIN(piece, buffer->count - first);
        Filling filling = {source, data, buffer->element, first,
                           cla_buffer_stage(task, buffer, count)};

        if (!filling.staged)
            return;
        cla_parallel_run(fill_share, &filling, count, cla_parallel_share(1));
        cla_buffer_write(task, buffer, first, count, filling.staged);
    }
}

ClaBuffer *cla_values_generate(ClaTask *task, gsize count, ClaValuesSource source,
                               gconstpointer data)
{
    ClaBuffer *buffer = cla_buffer_new(task, cla_values_element(task), count, 0);

    fill(task, buffer, source, data);
    return buffer;
}

ClaBuffer *cla_values_generate_operand(ClaTask *task, gsize count, ClaValuesSource source,
                                       gconstpointer data)
{
    ClaBuffer *buffer = cla_buffer_new(task, cla_task_format(task)->type, count, 0);

    fill(task, buffer, source, data);
    return buffer;
}

static void draw(gconstpointer data, gsize first, gsize count, double *values)
{
    ClaRandom random = *(const ClaRandom *) data;

    for (gsize i = 0; i < count; i++)
        values[i] = cla_random_real(random, first + i);
}

static ClaBuffer *make_random(ClaTask *task, gsize count, ClaRandom random, guint flags)
{
    ClaBuffer *buffer = cla_buffer_new_random(task, cla_values_element(task), count, flags,
                                              (ClaContents){random.seed, random.digits});

    if (!buffer->filled)
        fill(task, buffer, draw, &random);
    return buffer;
}

ClaBuffer *cla_values_random(ClaTask *task, gsize count, ClaRandom random)
{
    return make_random(task, count, random, 0);
}

ClaBuffer *cla_values_random_in_place(ClaTask *task, gsize count, ClaRandom random)
{
    return make_random(task, count, random, CLA_BUFFER_CHANGES);
}

static void copy_scaled(gconstpointer data, gsize first, gsize count, double *values)
{
    const Scaled *scaled = data;

    for (gsize i = 0; i < count; i++)
        values[i] = scaled->values[first + i] * scaled->scale;
}

ClaBuffer *cla_values_upload(ClaTask *task, gsize count, const double *values, double scale)
{
    return cla_values_generate(task, count, copy_scaled, &(Scaled){values, scale});
}

typedef struct {
    const char *from;
    char *staged;
} Copying;

static gboolean copy_share(gpointer data, gsize first, gsize count)
{
    const Copying *copying = data;

    memcpy(copying->staged + first, copying->from + first, count);
    return TRUE;
}

void cla_indices_write(ClaTask *task, ClaBuffer *buffer, gsize count, gconstpointer indices)
{
    gsize size = cla_scalar_size(buffer->element);
    gsize piece = cla_staging_piece() / size;

    if (task->device->unified_memory) {
        cla_buffer_write(task, buffer, 0, count, indices);
        return;
    }
    for (gsize first = 0; first < count; first += piece) {
        gsize length = MIN(piece, count - first);
        Copying copying = {(const char *) indices + first * size,
                           cla_buffer_stage(task, buffer, length)};

        if (!copying.staged)
            return;
        cla_parallel_run(copy_share, &copying, length * size, BYTES_IN_SHARE);
        cla_buffer_write(task, buffer, first, length, copying.staged);
    }
}

ClaBuffer *cla_indices_upload(ClaTask *task, gsize count, const guint32 *indices)
{
    ClaBuffer *buffer = cla_buffer_new(task, CLA_SCALAR_UINT, count, 0);

    cla_indices_write(task, buffer, count, indices);
    return buffer;
}

static void widen(ClaScalar element, const void *staged, gsize first, gsize count, double *values)
{
    if (element == CLA_SCALAR_DOUBLE)
        memcpy(values, (const double *) staged + first, count * sizeof *values);
    else if (element == CLA_SCALAR_FLOAT)
        for (gsize i = 0; i < count; i++)
            values[i] = ((const float *) staged)[first + i];
    else if (element == CLA_SCALAR_INT)
        for (gsize i = 0; i < count; i++)
            values[i] = ((const gint32 *) staged)[first + i];
    else
        for (gsize i = 0; i < count; i++)
            values[i] = ((const guint32 *) staged)[first + i];
}

typedef struct {
    ClaValuesVisitor visitor;
    gpointer data;
    ClaScalar element;
    gsize first;
    const void *staged;
    gboolean ended; /* atomic */
} Visit;

static gboolean visit_share(gpointer data, gsize first, gsize count)
{
    Visit *visit = data;
    g_autofree double *wide = visit->element == CLA_SCALAR_DOUBLE ? NULL : g_new(double, count);

    if (wide)
        widen(visit->element, visit->staged, first, count, wide);
    if (visit->visitor(visit->data, visit->first + first, count,
                       wide ? wide : (const double *) visit->staged + first))
        return TRUE;
    g_atomic_int_set(&visit->ended, TRUE);
    return FALSE;
}

void cla_values_visit(ClaTask *task, const ClaBuffer *buffer, gsize share, ClaValuesVisitor visitor,
                      gpointer data)
{
    gsize piece = cla_round_up(cla_staging_piece() / cla_scalar_size(buffer->element), share);
    Visit visit = {visitor, data, .element = buffer->element};

    for (; visit.first < buffer->count && !visit.ended; visit.first += piece) {
        gsize count = MIN(piece, buffer->count - visit.first);

        visit.staged = cla_buffer_read(task, buffer, visit.first, count);
        if (!visit.staged)
            return;
        cla_parallel_run(visit_share, &visit, count, share);
    }
}

double *cla_values_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count)
{
    double *values = g_new0(double, count);
    const void *staged = cla_buffer_read(task, buffer, first, count);

    if (staged)
        widen(buffer->element, staged, 0, count, values);
    return values;
}

static gboolean keep_values(gpointer all, gsize first, gsize count, const double *values)
{
    memcpy((double *) all + first, values, count * sizeof *values);
    return TRUE;
}

double *cla_values_download(ClaTask *task, const ClaBuffer *buffer)
{
    double *values = cla_parallel_array(double, buffer->count);

    cla_values_visit(task, buffer, cla_parallel_share(1), keep_values, values);
    return values;
}
