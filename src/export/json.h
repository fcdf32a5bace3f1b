/* What --json prints for runs. Scripts rely on it: only ever add members. */
#pragma once

#include "present/document/document.h"

/* The findings and the rows of each ClaDocument in @documents, which are of one run each. The
 * caller frees the result. */
char *cla_json_format_documents(const GPtrArray *documents);

/* The doctor's findings, and its ClaProgramVerdict items. The caller frees the result. */
char *cla_json_format_doctor(const ClaDocument *document, const GPtrArray *verdicts);
