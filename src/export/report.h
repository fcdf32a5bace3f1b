/* Bug reports: a folder for each failure, with nothing in it that names the user or the machine. */
#pragma once

#include "core/row.h"

/* Writes the report of @row, a misbehaviour in @run, into a new folder under @parent, which is made
 * if it is missing. Returns that folder's path, which the caller frees. */
char *cla_report_save(const ClaRun *run, const ClaRow *row, const char *parent, GError **error);
