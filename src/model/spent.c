#include "model/spent.h"

static const char *const on_names[] = {"first-turn", "whole",  "building",
                                       "transfers",  "kernel", NULL};

static const ClaField cla_spent_fields[] = {
    CLA_FIELD(ClaSpent, on, ENUM, on_names),
    CLA_FIELD(ClaSpent, name, LINE, NULL),
    CLA_FIELD(ClaSpent, count, INTEGER, NULL),
    CLA_FIELD(ClaSpent, seconds, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaSpent, cla_spent);

ClaSpent *cla_spent_new_on(ClaSpentOn on, double seconds)
{
    ClaSpent *spent = cla_spent_new();

    spent->on = on;
    spent->seconds = seconds;
    return spent;
}
