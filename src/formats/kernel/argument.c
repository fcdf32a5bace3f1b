#include "formats/kernel/argument.h"

void cla_test_argument_free(ClaTestArgument *argument)
{
    g_array_unref(argument->values);
    g_free(argument->text);
    g_free(argument->path);
    g_free(argument);
}

gsize cla_test_argument_offset(const ClaTestArgument *argument, gsize index)
{
    return (index + (argument->lanes == 3 ? index / 3 : 0)) * cla_scalar_size(argument->scalar);
}

gsize cla_test_argument_size(const ClaTestArgument *argument)
{
    return cla_test_argument_offset(argument, argument->length * argument->lanes);
}

long double cla_test_argument_tolerance(const ClaTestArgument *argument, long double expected)
{
    return argument->tolerance *
           (argument->in_ulp ? cla_scalar_last_place(argument->scalar, expected) : 1);
}
