/* Moving numbers between the host, which holds them as doubles, and buffers. */
#pragma once

#include "benchmarks/common/random.h"
#include "worker/reservation.h"
#include "worker/step.h"

/* What buffers hold in the task's precision: floats for fp16 too, and integers for none. */
static inline ClaScalar cla_values_element(const ClaTask *task)
{
    return cla_task_format(task)->stored;
}

static inline gsize cla_values_size(const ClaTask *task)
{
    return cla_scalar_size(cla_values_element(task));
}

#define CLA_VALUE(task, value)                                                                     \
    ((ClaArgument){.element = cla_values_element(task), .number = (value)})

/* @value as the task's buffers hold it. */
static inline double cla_values_round(const ClaTask *task, double value)
{
    return cla_values_element(task) == CLA_SCALAR_DOUBLE ? value : (float) value;
}

/* Random numbers that use every digit of the task's precision, and no more. */
ClaRandom cla_values_stream(const ClaTask *task, guint seed);

/* Reserves room for buffers of @total values, the largest of which has @largest. */
gboolean cla_values_reserve(ClaTask *task, double total, double largest);

ClaBuffer *cla_values_output(ClaTask *task, gsize count);

/* Stores the @count elements from the index @first on at @to. Runs in any thread. */
typedef void (*ClaElementSource)(gconstpointer data, gsize first, gsize count, void *to);

/* Sets the first @count elements of @buffer, piece by piece. A core makes @share at a time. */
void cla_elements_write(ClaTask *task, ClaBuffer *buffer, gsize count, gsize share,
                        ClaElementSource source, gconstpointer data);

/* Stores the @count values from the index @first on in @values. Runs in any thread. */
typedef void (*ClaValuesSource)(gconstpointer data, gsize first, gsize count, double *values);

/* Each makes an input: from a function, from a stream, or from an array times @scale. */
ClaBuffer *cla_values_generate(ClaTask *task, gsize count, ClaValuesSource source,
                               gconstpointer data);
ClaBuffer *cla_values_random(ClaTask *task, gsize count, ClaRandom random);
ClaBuffer *cla_values_upload(ClaTask *task, gsize count, const double *values, double scale);

/* As cla_values_generate(), in the narrow type that matrix units read. */
ClaBuffer *cla_values_generate_operand(ClaTask *task, gsize count, ClaValuesSource source,
                                       gconstpointer data);

/* As cla_values_random(), for one that kernels also write to. */
ClaBuffer *cla_values_random_in_place(ClaTask *task, gsize count, ClaRandom random);

/* Sets the first @count elements of @buffer. For a card, several cores copy them to page-locked
 * memory first, which the driver would do on one. */
void cla_indices_write(ClaTask *task, ClaBuffer *buffer, gsize count, gconstpointer indices);
ClaBuffer *cla_indices_upload(ClaTask *task, gsize count, const guint32 *indices);

/* Looks at the @count @values from the index @first on, in any thread. Returning FALSE spares the
 * later ones. */
typedef gboolean (*ClaValuesVisitor)(gpointer data, gsize first, gsize count, const double *values);

/* Goes through @buffer on all cores, @share values at a time, without holding all of it. */
void cla_values_visit(ClaTask *task, const ClaBuffer *buffer, gsize share, ClaValuesVisitor visitor,
                      gpointer data);

/* Reads @count values from the index @first on. After a failure they are zeros. The caller frees
 * each result. */
double *cla_values_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count);
double *cla_values_download(ClaTask *task, const ClaBuffer *buffer);
