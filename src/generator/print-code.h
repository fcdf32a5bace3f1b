/* A tree as OpenCL C. */
#pragma once

#include "generator/tree.h"

#define CLA_GENERATED_KERNEL_NAME "test"

/* @tree has to pass cla_scope_check(). The caller frees the result. */
char *cla_print_code(const ClaTree *tree);
