/* Writing run files: JSON Lines, with a header and then a line for each attempt as it arrives. A
 * file is locked for as long as it is being written. */
#pragma once

#include "model/run.h"

typedef struct ClaStore ClaStore;

/* Where runs go unless they are given a path. The caller frees the result. */
char *cla_store_folder(void);

/* Starts the file of @run at @path, or in that folder if it is NULL. Fails only if @path cannot be
 * opened, or the header would be too large to read. After any other failure, then or later, the
 * whole run moves to a temporary file. */
ClaStore *cla_store_create(const ClaRun *run, const char *path, GError **error);

/* For appending to the file of a run that has ended. A torn last line is cut off. If it is
 * @movable, the run moves after a failure as a new one does. */
ClaStore *cla_store_reopen(const char *path, gboolean movable);

/* Where the run is now; NULL if nowhere. */
const char *cla_store_path(const ClaStore *store);

/* Keeps the file within the reader's limits, if need be by leaving out @attempt's log and calls.
 * FALSE if the file is full, so that the run has to end. */
gboolean cla_store_append(ClaStore *store, const ClaAttempt *attempt);

void cla_store_rename(ClaStore *store, const char *name);

/* Reports the first failure to write, after which the run went on. */
gboolean cla_store_check(const ClaStore *store, GError **error);

/* Writes the closing line. */
gboolean cla_store_finish(ClaStore *store, gboolean stopped, GError **error);

void cla_store_free(ClaStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaStore, cla_store_free)
