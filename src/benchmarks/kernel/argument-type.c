#include "benchmarks/kernel/argument-type.h"

#include "formats/kernel/traits.h"

/* Whether a kernel could misread it. A struct by value is held as uchar. */
static gboolean type_matters(const ClaTestArgument *argument)
{
    if (argument->kind == CLA_ARGUMENT_VALUE)
        return cla_scalar_size(argument->scalar) > 1;
    return argument->kind == CLA_ARGUMENT_BUFFER && argument->fill != CLA_FILL_NULL &&
           !argument->untyped;
}

gboolean cla_argument_type_needs_signature(const ClaKernelTest *test)
{
    for (guint i = 0; i < test->inputs->len; i++) {
        const ClaTestArgument *argument = test->inputs->pdata[i];

        if (argument->kind == CLA_ARGUMENT_BUFFER || type_matters(argument))
            return TRUE;
    }
    return test->outputs->len > 0;
}

static gboolean is_readable_as(ClaScalar given, ClaScalar declared)
{
    gboolean same_size = cla_scalar_size(given) == cla_scalar_size(declared);

    /* Kernels take a pointer to bytes, and cast it. */
    if (given == declared || cla_scalar_size(declared) == 1)
        return TRUE;
    /* Few hosts have the type half, so its bits travel as short. */
    if (given == CLA_SCALAR_HALF || declared == CLA_SCALAR_HALF)
        return same_size;
    /* Hashes and ciphers read a string by the word. */
    return !cla_scalar_is_real(given) && !cla_scalar_is_real(declared) &&
           (same_size || cla_scalar_size(given) == 1);
}

char *cla_argument_type_name(const ClaKernelParameter *parameter)
{
    return g_strstrip(g_strndup(parameter->type, strcspn(parameter->type, "*")));
}

gboolean cla_argument_type_read(const char *source, const ClaKernelParameter *parameter,
                                ClaTypeWord *type)
{
    g_autofree char *name = cla_argument_type_name(parameter);
    g_autofree char *resolved = *name ? cla_traits_resolve_type(source, name) : NULL;

    return resolved && cla_type_word_parse(resolved, type, NULL);
}

void cla_argument_type_check(ClaTask *task, const char *source, const ClaTestArgument *argument,
                             const ClaKernelParameter *parameter)
{
    ClaTypeWord declared = {0};

    if (!parameter || !type_matters(argument) ||
        !cla_argument_type_read(source, parameter, &declared) ||
        is_readable_as(argument->scalar, declared.scalar))
        return;

    g_autofree char *message = g_strdup_printf(
        "In %s, line %u gives argument %u as %s, but the kernel declares %s. Give it that type, or "
        "“%s” if its bits are meant.",
        task->kernel_file->name, argument->line, argument->index,
        cla_scalar_names[argument->scalar], parameter->type,
        argument->kind == CLA_ARGUMENT_VALUE ? "bytes" : "byte");
    cla_task_fault(task, message);
}
