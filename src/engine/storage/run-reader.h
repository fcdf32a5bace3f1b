/* Reading run files. docs/files.md gives their limits. */
#pragma once

#include "model/run.h"

#define CLA_RUN_READER_MAX_FILE_MIB 1024
#define CLA_RUN_READER_MAX_LINE_MIB 256
#define CLA_RUN_READER_MAX_LINES 500000

/* SDKs, contexts or benchmarks; and SDKs or contexts of all hosts together. */
#define CLA_RUN_READER_MAX_MEMBERS 1024
#define CLA_RUN_READER_MAX_CLUSTER_MEMBERS 4096

/* With a name after it, this stands for a run that comes with Clarena, in place of a path. */
#define CLA_RUN_READER_REFERENCE "reference:"

gboolean cla_run_reader_is_reference(const char *path);

/* Passes over a torn last line, and records and fields that it does not know. Damage after the
 * first line is an error, unless @damage is given: then the first is reported there, and the rest
 * is read. The caller unrefs the result. */
ClaRun *cla_run_reader_read(const char *path, GError **damage, GError **error);

/* The run that the first line of @text describes, with no attempts. The caller unrefs the result.
 */
ClaRun *cla_run_reader_parse_header(const char *text, gsize length, GError **error);

/* Whether @path is more likely a run file than a matrix or a kernel. */
gboolean cla_run_reader_is_run_file(const char *path);
