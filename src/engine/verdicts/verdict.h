/* Which device a program will take, or which of its rules refuses them. */
#pragma once

#include "engine/verdicts/installation.h"
#include "model/system.h"

typedef enum {
    CLA_PROGRAM_REFUSES,
    CLA_PROGRAM_UNKNOWN,
    CLA_PROGRAM_USES,
} ClaProgramVerdictKind;

/* Scripts rely on the members' names. */
typedef struct {
    ClaRecord record;
    char *name;
    char *version;
    ClaProgramVerdictKind verdict;
    char *context; /* the id of the one that it is about; or empty */
    char *reason;
    char *cure;
} ClaProgramVerdict;

CLA_DECLARE_RECORD(ClaProgramVerdict, cla_program_verdict)

/* @contexts are those that the program sees, in the loader's order, and *@chosen is the one that
 * the verdict is about, or NULL. The caller unrefs the result. */
ClaProgramVerdict *cla_program_verdict_reach(const ClaDemands *demands,
                                             const ClaInstallation *installation,
                                             const GPtrArray *contexts, const ClaContext **chosen);

/* Takes @reason, and @cure, which may be NULL. */
void cla_program_verdict_set(ClaProgramVerdict *verdict, ClaProgramVerdictKind kind, char *reason,
                             char *cure);
