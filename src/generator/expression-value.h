/* Evaluating expressions and assignments for one work-item. */
#pragma once

#include "generator/memory.h"

typedef struct {
    const ClaTree *tree;
    ClaMemory *memory;
    guint group; /* both count along the first dimension first */
    guint item;
    const char *fault; /* the first thing that was not valid, or NULL; later values mean nothing */
} ClaWorkItem;

/* Of a scalar. */
gint64 cla_expression_value(ClaWorkItem *work_item, const ClaNode *node);

/* Gives the variable that @declaration declares the value of @node. */
void cla_expression_initialise(ClaWorkItem *work_item, const ClaNode *declaration,
                               const ClaNode *node);

void cla_expression_assign(ClaWorkItem *work_item, const ClaNode *assignment);
