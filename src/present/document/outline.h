/* The whole document of an analysis. The caller unrefs each result. */
#pragma once

#include "present/document/document.h"

/* For one run, what its kind finds; for several, what changed and their figures side by side. The
 * arguments are those of cla_document_new(). */
ClaDocument *cla_document_of(ClaAnalysis *analysis, ClaDepth depth, const char *path);

/* Only what changed between several runs, or for different hardware their card. With
 * CLA_DEPTH_DETAILS, also what has not. */
ClaDocument *cla_document_of_changes(ClaAnalysis *analysis, ClaDepth depth);

/* Tells of the stress test @run at @path, which broke off. The machine may have been @restarted
 * since. The caller frees the result. */
char *cla_document_describe_lost(const ClaRun *run, const char *path, gboolean restarted);
