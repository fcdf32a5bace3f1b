/* The record of what a job asked of OpenCL, from which a reproducer is generated. The worker writes
 * each call down before making it, and the engine reads the record only after a failure. */
#pragma once

#include "base/record.h"

/* With the numbers that each carries. Programs, buffers and kernels are numbered from 1. */
typedef enum {
    CLA_CALL_BUILD,     /* program, ClaBuildMode; the text is the options and the data the source */
    CLA_CALL_BUILD_LOG, /* the data is what the compiler said of a program that it accepted */
    CLA_CALL_RELOAD,    /* program, the program whose binary it is made from */
    CLA_CALL_ALLOCATE,  /* buffer, bytes, whether pinned, whether in the host's address space,
                         * and the bytes of the guard after it */
    CLA_CALL_WRITE,     /* buffer, offset, bytes; the data is empty if there was too much */
    CLA_CALL_POISON,    /* buffer */
    CLA_CALL_RANDOM,    /* buffer, bytes of an element, and ClaRandom's seed and digits */
    CLA_CALL_KERNEL,    /* kernel, program, dimensions, and three each of global size, local size
                         * and offset; the text is its name */
    CLA_CALL_ARGUMENT,  /* kernel, index, buffer or 0, bytes; the data is the value, if any */
    CLA_CALL_BEGIN,     /* the calls from here to the next END are one operation */
    CLA_CALL_END,
    CLA_CALL_AGAIN,   /* how many times the last operation is repeated before a FINISH */
    CLA_CALL_LAUNCH,  /* of every kernel that has not been dropped, in order */
    CLA_CALL_SEND,    /* to a buffer, from a buffer on the host */
    CLA_CALL_FETCH,   /* to a buffer on the host, from a buffer */
    CLA_CALL_MAP,     /* as FETCH, through a mapping */
    CLA_CALL_FINISH,  /* waits for the queue */
    CLA_CALL_DROP,    /* releases every kernel */
    CLA_CALL_RELEASE, /* releases every buffer */
    CLA_CALL_READ,    /* buffer, offset, bytes */
    CLA_CALL_EXPECT,  /* buffer, offset, ClaScalar; the text is the right value and the tolerance */
    CLA_CALL_CAPTURE, /* what is printed from here on is kept */
    CLA_CALL_PRINTED, /* the data is what should have been printed */
    CLA_CALL_PIECES,  /* kernel, the argument that takes a piece's first group, and the groups in a
                       * piece or 0. The last of these holds for all launches of the kernel */
    CLA_CALL_LINK,    /* program, and the two programs that it is linked from */
    CLA_CALL_BUILD_SPIRV, /* program, whether through the extension; the data is the module, and the
                             text the options */
    CLA_CALL_SUB_BUFFER,  /* buffer, its parent, offset, bytes */
    CLA_CALL_RECTANGLE,   /* to a buffer, from a buffer, and the members of a ClaRectangle */
    CLA_CALL_IMAGE,       /* image, its pixels on the host, two sides, channel type, flags; and the
                           * third side, the channel order and the cl_mem_object_type. The sides are a
                           * region's, so an array's layers are the last that it has. Without those
                           * three it is RGBA in 2D */
    CLA_CALL_READ_IMAGE,  /* to a buffer on the host, from an image, and its sides; the third may
                             lack */
    CLA_CALL_SAMPLER,     /* kernel, index, whether normalised, addressing mode, filter mode */
    CLA_CALL_COPY,        /* to a buffer, from a buffer */
    CLA_CALL_EXCHANGE,    /* SEND's two and FETCH's two, in two queues at once; it waits for both */
    CLA_CALL_ASK_BINARY,  /* program; its binary is asked for, and all its kernels are created */
    CLA_CALL_REWRITE,     /* buffer, and the buffer whose first WRITE has the data */
    CLA_CALL_WRITE_IMAGE, /* as READ_IMAGE, the other way */
    CLA_CALL_ASK_KERNEL,  /* program, whether its arguments are asked about too; the text is the
                           * name of the kernel that is created for this, or empty for all */
    CLA_CALL_KINDS
} ClaCallKind;

typedef enum {
    CLA_BUILD_SOURCE,
    CLA_BUILD_CACHED,  /* from a binary that was made of that source earlier */
    CLA_BUILD_INVALID, /* the compiler has to refuse it */
    CLA_BUILD_OBJECT,  /* compiled, to be linked later */
} ClaBuildMode;

/* Where the numbers of a KERNEL are. */
enum {
    CLA_KERNEL_DIMENSIONS = 2,
    CLA_KERNEL_GLOBAL = 3,
    CLA_KERNEL_LOCAL = 6,
    CLA_KERNEL_OFFSET = 9,
};

typedef struct {
    ClaRecord record;
    ClaCallKind kind;
    GArray *numbers; /* of gint64 */
    char *text;
    GBytes *data;
} ClaCall;

CLA_DECLARE_RECORD(ClaCall, cla_call)

/* A call as the worker writes it: this, then the text, then the data. */
typedef struct {
    guint32 kind;
    guint32 count;
    gint64 numbers[15];
    gsize text_size;
    gsize data_size;
} ClaCallHeader;

/* Appends the calls that are whole in @written to @calls. */
void cla_calls_decode(GBytes *written, GPtrArray *calls);

/* The last call of @kind in @calls, or NULL. */
const ClaCall *cla_calls_find_last(const GPtrArray *calls, ClaCallKind kind);

/* Whether @calls hold all the data that they wrote. */
gboolean cla_calls_are_whole(const GPtrArray *calls);

/* 0 if @call has no number at @index. */
gint64 cla_call_number(const ClaCall *call, guint index);
