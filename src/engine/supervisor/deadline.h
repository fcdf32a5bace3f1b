/* How long a worker may stay in a stage before it counts as hung. Slow is not hung. */
#pragma once

#include "model/protocol.h"

typedef struct {
    double cap;         /* the user's limit on every stage; 0 for none */
    double predicted;   /* seconds for one operation, going by a smaller size; 0 if unknown */
    gboolean simulated; /* the device is a simulator */
    gboolean endless;   /* a debugger may hold the worker */
} ClaDeadlineConfig;

double cla_deadline_seconds(const ClaAnnouncement *announcement,
                            const ClaDeadlineConfig *deadlines);
