/* The attempts at one test of a user's kernel, sorted into sides by their outputs. */
#pragma once

#include "formats/kernel/agreement.h"
#include "model/attempt.h"
#include "model/system.h"

/* How one output depends on the order of the work-items. */
typedef enum {
    CLA_ORDER_FIXED,
    CLA_ORDER_SHUFFLED, /* it has the same values in other places */
    CLA_ORDER_RACING,   /* its values change, so only the others can be compared */
} ClaOrder;

/* Each list of outputs is of ClaOutput, and NULL until a rerun has given it. */
typedef struct ClaSide ClaSide;
struct ClaSide {
    GPtrArray *attempts;  /* whose outputs agree as they are; none if it is only the capture */
    gboolean has_capture; /* the outputs that were captured with the test agree too */
    GPtrArray *outputs;   /* of the first */
    GPtrArray *repeated;
    GPtrArray *backwards;
    GPtrArray *controlled;     /* under all the controls so far */
    GPtrArray *seconded;       /* of such lists, from the other families of SDKs on this side */
    GPtrArray *nudged;         /* of such lists, under those controls and a nudge */
    GPtrArray *others;         /* of such lists, under fewer controls */
    ClaSide *leader;           /* the side that it has been shown to agree with; or NULL */
    guint freedoms;            /* the ClaFreedoms that explain their difference */
    gboolean by_guess;         /* or else they are alike only by a guess at their type or order */
    gboolean unsteady;         /* it gave other outputs when it ran again */
    gboolean depends_on_order; /* or when its work-items were numbered backwards */
};

typedef struct {
    const ClaSystem *system;
    const char *folder;      /* of the outputs */
    double tolerance;        /* as in ClaJob */
    const char *captured_on; /* as in the header; or NULL */
    gboolean only_printed;   /* the buffers have expected values */
    GPtrArray *all;          /* of ClaSide */
    GArray *orders;          /* of ClaOrder, for each output */
    GArray *records;         /* of gsize, likewise: as in ClaLeeway */
    GHashTable *racing;      /* by their indexes, a GBytes as in ClaLeeway for those that are so */
} ClaSides;

/* Sorts the ClaAttempt items of @attempts into @sides, whose other members are set. */
void cla_sides_fill(ClaSides *sides, const GPtrArray *attempts);

/* Notes the size of the records that all sides have shuffled in the output at @index. */
void cla_sides_find_records(ClaSides *sides, guint index);

/* Notes which bytes of the output at @index any side has changed from one run to another. */
void cla_sides_mark_race(ClaSides *sides, guint index);

/* Works out each side's `unsteady` and `depends_on_order`, after reruns or a change of orders. */
void cla_sides_note_steadiness(const ClaSides *sides);

void cla_sides_clear(ClaSides *sides);

/* Whether it can be run again, which the capture alone cannot. */
gboolean cla_side_is_live(const ClaSide *side);

/* Those with no leader, the one with most voices first. The caller unrefs the array. */
GPtrArray *cla_sides_list_open(const ClaSides *sides);

/* The side without a leader that @side follows, or is. */
ClaSide *cla_side_find_head(ClaSide *side);

/* The families of SDKs on @head's side or that of its followers, the capture's among them. */
guint cla_sides_count_voices(const ClaSides *sides, const ClaSide *head);

/* The labels of those SDKs, between commas. The caller frees the result. */
char *cla_sides_name(const ClaSides *sides, const ClaSide *head);

const ClaContext *cla_sides_context(const ClaSides *sides, const ClaAttempt *attempt);

/* Whether @attempt was made with the very SDK of the capture. */
gboolean cla_sides_is_of_capture(const ClaSides *sides, const ClaAttempt *attempt);

/* How the output at @index of @found is held against that of @expected. */
typedef struct {
    ClaLeeway leeway;       /* but for its tolerance and what has moved */
    const GPtrArray *moved; /* of lists of outputs; or NULL */
    gboolean strict_order;  /* whatever is known of the outputs' order */
} ClaComparing;

/* NULL if the outputs at @index agree; or else how they differ, as in "in argument 1, 3 of 64
 * values differ, by up to 1, at int[7]". The caller frees the result. */
char *cla_sides_compare_one(const ClaSides *sides, const GPtrArray *found,
                            const GPtrArray *expected, guint index, const ClaComparing *how);

/* Likewise for the first output that does not agree, whose place goes to @index unless that is
 * NULL. */
char *cla_sides_compare(const ClaSides *sides, const GPtrArray *found, const GPtrArray *expected,
                        const ClaComparing *how, guint *index);

/* Whether that finds none. FALSE if either list is NULL. */
gboolean cla_sides_agree(const ClaSides *sides, const GPtrArray *found, const GPtrArray *expected,
                         const ClaComparing *how);
