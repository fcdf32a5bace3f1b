/* The part of a long source that a report shows first. */
#pragma once

/* The top-level passages of @source that define @kernel, also through a macro; empty if none is
 * found. The caller frees the result. */
char *cla_excerpt_of_kernel(const char *source, const char *kernel);
