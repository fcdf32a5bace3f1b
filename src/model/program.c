#include "model/program.h"

const char *const cla_spent_on_names[] = {"first-turn", "whole",  "building",
                                          "transfers",  "kernel", NULL};

static const ClaField cla_spent_fields[] = {
    CLA_FIELD(ClaSpent, on, ENUM, cla_spent_on_names),
    CLA_FIELD(ClaSpent, name, LINE, NULL),
    CLA_FIELD(ClaSpent, count, INTEGER, NULL),
    CLA_FIELD(ClaSpent, seconds, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaSpent, cla_spent);
