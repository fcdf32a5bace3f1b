/* How a job ended, where, and what its figure is flagged for. Scripts rely on the names. */
#pragma once

#include "base/name-table.h"

typedef enum {
    CLA_STATUS_OK,
    CLA_STATUS_WRONG,
    CLA_STATUS_BUILD_FAILED,
    CLA_STATUS_ERROR,
    CLA_STATUS_CRASHED,
    CLA_STATUS_TIMEOUT,
    CLA_STATUS_UNSUPPORTED,
    CLA_STATUS_SKIPPED,
    CLA_STATUS_CANCELLED,
} ClaStatus;

typedef enum {
    CLA_STAGE_NONE,
    CLA_STAGE_LOAD,
    CLA_STAGE_ENUMERATE,
    CLA_STAGE_CONTEXT,
    CLA_STAGE_BUILD,
    CLA_STAGE_ALLOCATE,
    CLA_STAGE_LAUNCH,
    CLA_STAGE_VERIFY,
    CLA_STAGE_RELEASE,
} ClaStage;

typedef enum {
    CLA_FLAG_CACHED = 1 << 0,
    CLA_FLAG_ZERO_COPY = 1 << 1,
    CLA_FLAG_NOISY = 1 << 2,
    CLA_FLAG_FALLBACK = 1 << 3,
    CLA_FLAG_CLOCK_MISMATCH = 1 << 4,
    CLA_FLAG_TUNED = 1 << 5,
    CLA_FLAG_IMPLAUSIBLE = 1 << 6,
    CLA_FLAG_CONTENDED = 1 << 7,
    CLA_FLAG_DISTURBED = 1 << 8,
    CLA_FLAG_UNCHECKED = 1 << 9,
    CLA_FLAG_DIFFERS = 1 << 10, /* never without the one above */
    CLA_FLAG_UNPROVEN = 1 << 11,
    CLA_FLAG_TAILORED = 1 << 12, /* of a captured launch that is skipped */
    CLA_FLAG_NOT_HELD = 1 << 13, /* of a stress test */
} ClaFlags;

/* A figure with one of these is held against no other. */
#define CLA_FLAGS_OF_DOUBT                                                                         \
    (CLA_FLAG_IMPLAUSIBLE | CLA_FLAG_UNCHECKED | CLA_FLAG_UNPROVEN | CLA_FLAG_NOT_HELD)

/* These say how far a whole run can be relied on, so its findings explain them. */
#define CLA_FLAGS_OF_CONDITIONS                                                                    \
    (CLA_FLAG_FALLBACK | CLA_FLAG_TUNED | CLA_FLAG_IMPLAUSIBLE | CLA_FLAG_CONTENDED |              \
     CLA_FLAG_DISTURBED | CLA_FLAG_UNPROVEN)

extern const char *const cla_status_names[];
extern const char *const cla_status_labels[]; /* for people, untranslated */
extern const char *const cla_stage_names[];
extern const char *const cla_flag_names[];

/* Whether @status is one of the five that blame the SDK. */
gboolean cla_status_is_misbehaviour(ClaStatus status);

/* @status in a word or two for people, such as "wrong answer". */
const char *cla_status_label(ClaStatus status);

/* What @status means, in a sentence for people. */
const char *cla_status_explanation(ClaStatus status);

/* The flags in @flags for people, joined by @separator. That of the clock, which concerns a whole
 * context, is left out. The caller frees the result. */
char *cla_flags_label(guint flags, const char *separator);

/* One sentence on what the single flag @flag warns of. */
const char *cla_flag_explanation(ClaFlags flag);
