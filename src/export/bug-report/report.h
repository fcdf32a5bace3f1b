/* Bug reports: a folder for each cause, with nothing in it that names the user or the machine. */
#pragma once

#include "analysis/causes.h"

/* Tries the reproducer in @folder, which makes @calls. Returns what was seen, or why it was not
 * tried, for the caller to free. */
typedef char *(*ClaReplayFunc)(const char *folder, const ClaRow *row, const GPtrArray *calls,
                               gpointer data);

/* Writes the report of @row, a misbehaviour in @run, into a new folder under @parent, which is made
 * if it is missing. It lists the other failures of @row's @cause. @replay, unless it is NULL, is
 * called with @data, and the report gives its result. Returns the folder's path, which the caller
 * frees. */
char *cla_report_save(const ClaRun *run, const ClaRow *row, const ClaCause *cause,
                      const char *parent, ClaReplayFunc replay, gpointer data, GError **error);

/* The report's text alone, which has no reproducer to tell of. The caller frees the result. */
char *cla_report_format(const ClaRun *run, const ClaRow *row, const ClaCause *cause);
