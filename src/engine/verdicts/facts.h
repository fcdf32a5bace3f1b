/* What the names in a program's file stand for. */
#pragma once

#include "engine/verdicts/expression.h"
#include "engine/verdicts/installation.h"
#include "model/system.h"

typedef struct {
    const ClaDemands *demands;
    const ClaInstallation *installation;
    const char *rules;         /* the one of the file's versions that applies */
    const GPtrArray *contexts; /* all that the program sees */
    const ClaContext *context; /* the one in question */
} ClaFacts;

/* It points to @facts. */
ClaScope cla_facts_scope(const ClaFacts *facts);
