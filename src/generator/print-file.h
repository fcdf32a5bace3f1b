/* A tree as an ordinary kernel file, whose header has its inputs and its right answer. */
#pragma once

#include "generator/tree.h"

/* NULL unless cla_evaluate() finds @tree valid. The caller frees the result. */
char *cla_print_file(const ClaTree *tree);
