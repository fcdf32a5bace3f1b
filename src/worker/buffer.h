/* Memory on the device, and host memory that is transferred to and from it. */
#pragma once

#include "core/scalar.h"
#include "worker/task.h"

typedef enum {
    CLA_ELEMENT_BYTE,
    CLA_ELEMENT_UINT,
    CLA_ELEMENT_FLOAT,
    CLA_ELEMENT_DOUBLE,
} ClaElement;

typedef enum {
    CLA_BUFFER_OUTPUT = 1 << 0, /* poisoned now, and again before the launch that is verified */
    CLA_BUFFER_PINNED = 1 << 1, /* in, or backed by, page-locked host memory */
    CLA_BUFFER_HOST = 1 << 2,   /* in the host's address space, at `host`; not for kernels */
} ClaBufferFlags;

typedef struct {
    ClaElement element;
    gsize count;
    guint flags;
    char *host;

    /* private */
    cl_mem handle;
    gint64 number;   /* in the record of calls */
    gboolean random; /* the record says what it holds, so its writes need not be kept */
} ClaBuffer;

/* What a job is about to allocate. They are doubles because a user's size may be absurd. */
typedef struct {
    double device_bytes;
    double host_bytes;
    double largest_count; /* the elements of the largest buffer */
    ClaElement largest_element;
} ClaNeeds;

gsize cla_element_size(ClaElement element);

/* Skips the task unless the device and the host have room for @needs. Returns cla_task_ok(). */
gboolean cla_buffers_reserve(ClaTask *task, ClaNeeds needs);

/* A buffer that the task owns. Never NULL, even after a failure. */
ClaBuffer *cla_buffer_new(ClaTask *task, ClaElement element, gsize count, guint flags);

/* Each blocks, and copies @count elements from the element @first on. */
void cla_buffer_write(ClaTask *task, ClaBuffer *buffer, gsize first, gsize count, const void *data);
void cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count, void *data);

/* Says that the writes to come fill @buffer from ClaRandom's stream of @seed and @digits: with its
 * reals, or for bytes with its bits. A reproducer can then make the data, however much it is. */
void cla_buffer_declare_random(ClaBuffer *buffer, guint64 seed, guint64 digits);

/* Says that a reproducer should find @expected in the @scalar at @offset bytes into the buffer that
 * was read last. */
void cla_buffer_expect(ClaTask *task, gsize offset, ClaScalar scalar, long double expected,
                       long double tolerance);

/* As cla_buffer_expect(), for that buffer's element at @index. */
void cla_buffer_expect_element(ClaTask *task, gsize index, double expected, double tolerance);

/* The transfers that are timed. Unlike the others, they belong to the launch stage. */
void cla_buffer_enqueue_write(ClaTask *task, ClaBuffer *buffer, const ClaBuffer *from);
void cla_buffer_enqueue_read(ClaTask *task, const ClaBuffer *buffer, ClaBuffer *to);
/* Maps @buffer, copies it out and unmaps it. Returns how long mapping took, as a multiple of how
 * long copying did. */
double cla_buffer_read_mapped(ClaTask *task, const ClaBuffer *buffer, ClaBuffer *to);

/* Fills every output with bytes that read as NaN. */
void cla_buffers_poison(ClaTask *task);

void cla_buffers_release(ClaTask *task, ClaAttempt *outcome);
