/* Where the time of a whole program went. */
#pragma once

#include "base/record.h"

typedef enum {
    CLA_SPENT_FIRST_TURN, /* which fills the caches, and so is no round */
    CLA_SPENT_WHOLE,      /* the turn that the others are parts of */
    CLA_SPENT_BUILDING,
    CLA_SPENT_TRANSFERS,
    CLA_SPENT_KERNEL,
} ClaSpentOn;

/* Time that a program took. */
typedef struct {
    ClaRecord record;
    ClaSpentOn on;
    char *name; /* of a kernel */
    gint64 count;
    double seconds;
} ClaSpent;

CLA_DECLARE_RECORD(ClaSpent, cla_spent)

ClaSpent *cla_spent_new_on(ClaSpentOn on, double seconds);
