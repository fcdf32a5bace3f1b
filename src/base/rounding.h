/* Whole numbers of pieces. */
#pragma once

#include <glib.h>

static inline gsize cla_divide_up(gsize dividend, gsize divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static inline gsize cla_round_up(gsize value, gsize multiple)
{
    return cla_divide_up(value, multiple) * multiple;
}
