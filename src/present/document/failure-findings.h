/* What a document says of failures, and of the rows that have no result. */
#pragma once

#include "present/document/document.h"

/* Adds a problem to the open section for each context that misbehaves in @rows. With @one_device,
 * an SDK's label is name enough. */
void cla_failure_findings_add(ClaDocument *document, const GPtrArray *rows, gboolean one_device);

/* Likewise for what is no one SDK's fault, in all rows: outputs that differ, kernels that are at
 * fault themselves, results that nothing bears out, and the failures that the user knows of. */
void cla_failure_findings_add_doubts(ClaDocument *document);

/* Adds sections with each cause of failure and each reason for a missing result. */
void cla_failure_sections_add(ClaDocument *document);

/* The command that writes the reports of the document's run; or NULL. The caller frees it. */
char *cla_failure_findings_name_cure(const ClaDocument *document);
