/* What an edit may have broken even in code that never runs: all that a compiler would check, and
 * that every loop counts towards its limit. */
#pragma once

#include "generator/tree.h"

/* Returns the first fault as a phrase, or NULL. */
const char *cla_scope_check(const ClaTree *tree);
