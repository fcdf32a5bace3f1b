/* Taking out of a tree what makes no difference to its answer. It may to a faulty compiler's. */
#pragma once

#include "generator/tree.h"

/* Replaces each read of the @variable under @root with a copy of @value if it is of that type, or
 * with 0 if @value is NULL. Reads that come before the statement @after stay, unless that is NULL.
 */
void cla_tidy_replace_reads(ClaNode *root, gint64 variable, const ClaNode *value,
                            const ClaNode *after);

/* Removes the assignments to the @variable under @root. */
void cla_tidy_remove_writes(ClaNode *root, gint64 variable);

/* Folds constants, and removes empty statements and what is never used. */
void cla_tidy(ClaTree *tree);
