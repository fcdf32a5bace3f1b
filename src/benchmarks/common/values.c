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
    ClaElementSource source;
    gconstpointer data;
    gsize size; /* of an element */
    gsize first;
    char *staged;
} Piece;

static gboolean make_share(gpointer data, gsize first, gsize count)
{
    const Piece *piece = data;

    piece->source(piece->data, piece->first + first, count, piece->staged + first * piece->size);
    return TRUE;
}

void cla_elements_write(ClaTask *task, ClaBuffer *buffer, gsize count, gsize share,
                        ClaElementSource source, gconstpointer data)
{
    gsize size = cla_scalar_size(buffer->element);
    gsize most = cla_staging_piece() / size;

    for (gsize first = 0; first < count; first += most) {
        gsize length = MIN(most, count - first);
        Piece piece = {source, data, size, first, cla_buffer_stage(task, buffer, length)};

        if (!piece.staged)
            return;
        cla_parallel_run(make_share, &piece, length, share);
        cla_buffer_write(task, buffer, first, length, piece.staged);
    }
}

typedef struct {
    ClaValuesSource source;
    gconstpointer data;
    ClaScalar element;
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

static void make_values(gconstpointer data, gsize first, gsize count, void *to)
{
    const Filling *filling = data;
    double values[VALUES_AT_A_TIME];

    if (filling->element == CLA_SCALAR_DOUBLE) {
        filling->source(filling->data, first, count, to);
        return;
    }
    for (gsize done = 0; done < count; done += VALUES_AT_A_TIME) {
        gsize length = MIN(count - done, VALUES_AT_A_TIME);

        filling->source(filling->data, first + done, length, values);
        narrow(filling->element, values, done, length, to);
    }
}

static void fill(ClaTask *task, ClaBuffer *buffer, ClaValuesSource source, gconstpointer data)
{
    cla_elements_write(task, buffer, buffer->count, cla_parallel_share(1), make_values,
                       &(Filling){source, data, buffer->element});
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
    const char *bytes;
    gsize size; /* of an index */
} Indices;

static void copy_indices(gconstpointer data, gsize first, gsize count, void *to)
{
    const Indices *indices = data;

    memcpy(to, indices->bytes + first * indices->size, count * indices->size);
}

void cla_indices_write(ClaTask *task, ClaBuffer *buffer, gsize count, gconstpointer indices)
{
    gsize size = cla_scalar_size(buffer->element);

    if (task->device->unified_memory)
        cla_buffer_write(task, buffer, 0, count, indices);
    else
        cla_elements_write(task, buffer, count, BYTES_IN_SHARE / size, copy_indices,
                           &(Indices){indices, size});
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
