/* The arguments of a user's test on the device. */
#pragma once

#include "benchmarks/kernel/printing.h"
#include "formats/kernel/test.h"
#include "worker/image.h"
#include "worker/signature.h"
#include "worker/step.h"

/* A buffer or an image. */
typedef struct {
    const ClaTestArgument *argument;
    ClaBuffer *bytes;          /* for an image, on the host */
    const ClaBuffer *original; /* the one that was first given its initial contents */
    ClaImage image;
    GBytes *initial;
    GBytes *padding; /* of its structs, as cla_padding_find() gives it */
    gboolean is_input;
    ClaOutput *output; /* all but its digest, and whether it has changed */
} ClaOperand;

typedef struct {
    const ClaKernelTest *test;
    const char *folder; /* of its data files */
    ClaArgument *arguments;
    guint count;
    GPtrArray *memories;   /* of ClaOperand */
    ClaPrintout *printout; /* NULL unless its source can print */
    ClaOutput *printed;    /* with that: all but its digest, and whether there is any */
} ClaOperands;

/* Makes them, for a kernel with @signature. The task owns all of it. */
ClaOperands cla_operands_new(ClaTask *task, const ClaKernelTest *test, const char *folder,
                             const ClaSignature *signature);

/* The contents of @argument, or NULL after a failure. The caller unrefs the result. */
GBytes *cla_operands_make_contents(ClaTask *task, const ClaOperands *operands,
                                   const ClaTestArgument *argument);

/* Takes @contents of @operand, or NULL, and returns them with the padding that it had at first. */
GBytes *cla_operand_reset_padding(const ClaOperand *operand, GBytes *contents);

/* What @operand holds now, but for padding, and good until the next transfer; or NULL after a
 * failure. The caller unrefs the result. */
GBytes *cla_operand_read(ClaTask *task, const ClaOperand *operand);

/* Gives it its initial contents again. */
void cla_operand_restore(ClaTask *task, const ClaOperand *operand);
