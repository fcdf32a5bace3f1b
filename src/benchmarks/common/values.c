#include "benchmarks/common/values.h"

#include <float.h>

typedef struct {
    const double *values;
    double scale;
} Scaled;

ClaElement cla_values_element(const ClaTask *task)
{
    static const ClaElement elements[] = {
        [CLA_PRECISION_NONE] = CLA_ELEMENT_UINT,
        [CLA_PRECISION_FP16] = CLA_ELEMENT_FLOAT,
        [CLA_PRECISION_FP32] = CLA_ELEMENT_FLOAT,
        [CLA_PRECISION_FP64] = CLA_ELEMENT_DOUBLE,
    };

    return elements[task->job->precision];
}

ClaRandom cla_values_stream(const ClaTask *task, guint seed)
{
    static const int significands[] = {
        [CLA_PRECISION_NONE] = DBL_MANT_DIG,
        [CLA_PRECISION_FP16] = 11,
        [CLA_PRECISION_FP32] = FLT_MANT_DIG,
        [CLA_PRECISION_FP64] = DBL_MANT_DIG,
    };
    int unused = DBL_MANT_DIG - significands[task->job->precision];

    return (ClaRandom){seed, ((1ULL << (DBL_MANT_DIG - 1)) - 1) >> unused << unused};
}

gboolean cla_values_reserve(ClaTask *task, double total, double largest)
{
    return cla_buffers_reserve(task, (ClaNeeds){.device_bytes = total * cla_values_size(task),
                                                .largest_count = largest,
                                                .largest_element = cla_values_element(task)});
}

ClaBuffer *cla_values_output(ClaTask *task, gsize count)
{
    return cla_buffer_new(task, cla_values_element(task), count, CLA_BUFFER_OUTPUT);
}

static void fill(ClaTask *task, ClaBuffer *buffer, ClaValuesSource source, gconstpointer data)
{
    g_autofree double *values = g_new(double, MIN(buffer->count, CLA_VALUES_CHUNK));
    g_autofree void *narrow = g_new(float, MIN(buffer->count, CLA_VALUES_CHUNK));

    for (gsize first = 0; first < buffer->count && cla_task_ok(task); first += CLA_VALUES_CHUNK) {
        gsize count = MIN(CLA_VALUES_CHUNK, buffer->count - first);

        source(data, first, count, values);
        for (gsize i = 0; buffer->element == CLA_ELEMENT_FLOAT && i < count; i++)
            ((float *) narrow)[i] = (float) values[i];
        for (gsize i = 0; buffer->element == CLA_ELEMENT_UINT && i < count; i++)
            ((guint32 *) narrow)[i] = (guint32) values[i];
        cla_buffer_write(task, buffer, first, count,
                         buffer->element == CLA_ELEMENT_DOUBLE ? values : narrow);
    }
}

ClaBuffer *cla_values_generate(ClaTask *task, gsize count, ClaValuesSource source,
                               gconstpointer data)
{
    ClaBuffer *buffer = cla_buffer_new(task, cla_values_element(task), count, 0);

    fill(task, buffer, source, data);
    return buffer;
}

static void draw(gconstpointer data, gsize first, gsize count, double *values)
{
    ClaRandom random = *(const ClaRandom *) data;

    for (gsize i = 0; i < count; i++)
        values[i] = cla_random_real(random, first + i);
}

ClaBuffer *cla_values_random(ClaTask *task, gsize count, ClaRandom random)
{
    ClaBuffer *buffer = cla_buffer_new(task, cla_values_element(task), count, 0);

    cla_values_refill(task, buffer, random);
    return buffer;
}

void cla_values_refill(ClaTask *task, ClaBuffer *buffer, ClaRandom random)
{
    cla_buffer_declare_random(buffer, random.seed, random.digits);
    fill(task, buffer, draw, &random);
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

ClaBuffer *cla_indices_upload(ClaTask *task, gsize count, const guint32 *indices)
{
    ClaBuffer *buffer = cla_buffer_new(task, CLA_ELEMENT_UINT, count, 0);

    cla_buffer_write(task, buffer, 0, count, indices);
    return buffer;
}

void cla_values_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count,
                     double *values)
{
    g_autofree void *narrow = buffer->element == CLA_ELEMENT_DOUBLE ? NULL : g_new(float, count);

    cla_buffer_read(task, buffer, first, count, narrow ? narrow : values);
    if (!cla_task_ok(task))
        memset(values, 0, count * sizeof *values);
    else if (narrow && buffer->element == CLA_ELEMENT_FLOAT)
        for (gsize i = 0; i < count; i++)
            values[i] = ((float *) narrow)[i];
    else if (narrow)
        for (gsize i = 0; i < count; i++)
            values[i] = ((guint32 *) narrow)[i];
}

double *cla_values_download(ClaTask *task, const ClaBuffer *buffer)
{
    double *values = g_new(double, buffer->count);

    cla_values_read(task, buffer, 0, buffer->count, values);
    return values;
}

void cla_reader_refill(ClaReader *reader)
{
    reader->next = 0;
    reader->held = MIN(CLA_VALUES_CHUNK, reader->buffer->count - reader->taken);
    g_assert(reader->held > 0);
    if (!reader->chunk)
        reader->chunk = g_new(double, reader->held);
    cla_values_read(reader->task, reader->buffer, reader->taken, reader->held, reader->chunk);
    reader->taken += reader->held;
}

void cla_reader_clear(ClaReader *reader)
{
    g_free(reader->chunk);
}
