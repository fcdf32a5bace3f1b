/* How often each launch that this process has kept comes again. That goes into its test as the
 * process exits. */
#pragma once

#include "capture/digest.h"

/* The test @key in the kernel file @file has been launched once. */
void cla_launch_count_start(ClaDigest key, const char *file);

/* Does nothing unless that was called for @key. */
void cla_launch_count_add(ClaDigest key);
