/* Holds the type that a header gives an argument against the one that the kernel declares. */
#pragma once

#include "formats/kernel/test.h"
#include "formats/kernel/type-words.h"
#include "worker/signature.h"

/* Whether the SDK should be asked for the signature of @test's kernel. */
gboolean cla_argument_type_needs_signature(const ClaKernelTest *test);

/* What @parameter is, or points to. The caller frees the result. */
char *cla_argument_type_name(const ClaKernelParameter *parameter);

/* If that is a built-in type, or a typedef of @source for one, sets @type and returns TRUE. */
gboolean cla_argument_type_read(const char *source, const ClaKernelParameter *parameter,
                                ClaTypeWord *type);

/* Ends @task if a kernel would read @argument's values as others through @parameter, which may be
 * NULL. Any other type, such as a struct, passes. */
void cla_argument_type_check(ClaTask *task, const char *source, const ClaTestArgument *argument,
                             const ClaKernelParameter *parameter);
