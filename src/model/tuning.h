/* The parameters that the tuner found for one benchmark and precision on one context. */
#pragma once

#include "model/attempt.h"
#include "model/system.h"

typedef struct {
    ClaRecord record;
    char *context; /* its id then */
    char *sdk;     /* these three say where it applies, since an id may pass to other hardware */
    char *hardware_name;
    char *device;
    char *driver;
    char *time;
    char *forced; /* the profile that the user had it start from; empty for the hardware's own */
    ClaJob *job;  /* the winner */
    double gain;  /* its speed, as a multiple of what it replaced */
} ClaTuning;

CLA_DECLARE_RECORD(ClaTuning, cla_tuning)

gboolean cla_tuning_is_for(const ClaTuning *tuning, const ClaContext *context);

/* Of the ClaTuning items in @tunings, the latest for @job on @context under the profile @forced, or
 * NULL. With none forced, one that started from another profile will do. */
const ClaTuning *cla_tunings_find(const GPtrArray *tunings, const ClaContext *context,
                                  const ClaJob *job, const char *forced);

/* "dense.gemm fp32", and its gain and parameters in a sentence. The caller frees each result. */
char *cla_tuning_title(const ClaTuning *tuning);
char *cla_tuning_describe(const ClaTuning *tuning);
