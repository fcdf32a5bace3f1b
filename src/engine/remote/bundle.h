/* This Clarena's command line with its libraries, packed for a host that lacks it. That takes some
 * seconds, in which the thread's default main context goes on. */
#pragma once

#include <glib.h>

/* While it is being packed, both are NULL. */
typedef struct {
    GBytes *archive; /* a gzipped tar archive */
    GError *error;
} ClaBundle;

ClaBundle *cla_bundle_start(void);

/* Waits until it is packed. */
void cla_bundle_free(ClaBundle *bundle);
