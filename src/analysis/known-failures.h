/* The failures that the user expects, a line each: "rusticl/cpu probe.struct: crashed". A line may
 * leave out the status, a * in it stands for anything, and one that starts with # is a remark. */
#pragma once

#include "model/row.h"

/* What has become of a line. Of its rows, the last of these counts. */
typedef enum {
    CLA_KNOWN_REMARK,
    CLA_KNOWN_NOT_RUN, /* no row of that name has passed or failed */
    CLA_KNOWN_PASSES,
    CLA_KNOWN_CHANGED, /* it fails in another way */
    CLA_KNOWN_FAILS,
} ClaKnownState;

/* Marks those of @rows as known that fail as one of @lines says. Returns a ClaKnownState for each
 * line; the caller unrefs the array. */
GArray *cla_known_failures_match(char *const *lines, const GPtrArray *rows);

/* The text of a file for the failures among @rows, which keeps those of @lines that the rows have
 * not outdated. The caller frees the result. */
char *cla_known_failures_format(char *const *lines, const GPtrArray *rows);
