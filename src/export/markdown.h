/* Results as Markdown, for an issue tracker or a forum. The caller frees each result. */
#pragma once

#include "analysis/analysis.h"
#include "present/table/table.h"

/* Appends @text so that it is neither markup, nor a link, nor a mention of somebody. */
void cla_markdown_add_plain(GString *markdown, const char *text);

char *cla_markdown_format_table(const ClaTable *table);

/* The document of @analysis, down to its results. */
char *cla_markdown_format(ClaAnalysis *analysis);
