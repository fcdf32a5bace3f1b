/* Run files: JSON Lines, with a header and then a line for each attempt as it arrives. */
#pragma once

#include "core/run.h"

typedef struct ClaStore ClaStore;

/* Starts the file of @run at @path, or in the user's data folder if that is NULL. */
ClaStore *cla_store_create(const ClaRun *run, const char *path, GError **error);

/* For appending to the file of a run that has ended. */
ClaStore *cla_store_reopen(const char *path);

const char *cla_store_path(const ClaStore *store);

/* A failure to write is reported by the next two, so that the run can go on. */
void cla_store_append(ClaStore *store, const ClaAttempt *attempt);

gboolean cla_store_check(const ClaStore *store, GError **error);

/* Writes the closing line. */
gboolean cla_store_finish(ClaStore *store, gboolean stopped, GError **error);

void cla_store_free(ClaStore *store);

/* Reads a run file, passing over a torn last line and records and fields that it does not know. The
 * caller unrefs the result. */
ClaRun *cla_store_read(const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaStore, cla_store_free)
