#include "generator/tidy.h"

typedef struct {
    gint64 variable;
    const ClaNode *value;
    const ClaNode *after; /* NULL once it has been passed */
} Replacement;

static gboolean is_part_of(const ClaNode *place, gint64 variable)
{
    const ClaNode *whole = cla_node_find_variable(place);

    return whole && whole->number == variable;
}

static void replace_under(Replacement *replacement, ClaNode *node, gboolean is_value)
{
    const ClaNode *value = replacement->value;

    if (node == replacement->after) {
        replacement->after = NULL;
    } else if (is_value && !replacement->after && is_part_of(node, replacement->variable) &&
               (value ? cla_type_equal(node->type, value->type) : cla_type_is_number(node->type))) {
        cla_node_become(node, value ? cla_node_copy(value) : cla_node_new_literal(node->type, 0));
    } else {
        for (guint i = 0; i < node->children->len; i++)
            replace_under(replacement, cla_node_child(node, i),
                          cla_node_child_is_value(node, is_value, i));
    }
}

void cla_tidy_replace_reads(ClaNode *root, gint64 variable, const ClaNode *value,
                            const ClaNode *after)
{
    replace_under(&(Replacement){variable, value, after}, root, FALSE);
}

void cla_tidy_remove_writes(ClaNode *root, gint64 variable)
{
    for (guint i = root->children->len; i-- > 0;) {
        ClaNode *child = cla_node_child(root, i);

        if (child->kind == CLA_NODE_ASSIGN && is_part_of(cla_node_child(child, 0), variable))
            g_ptr_array_remove_index(root->children, i);
        else
            cla_tidy_remove_writes(child, variable);
    }
}

static void lift(ClaNode *node, guint index)
{
    cla_node_become(node, g_ptr_array_steal_index(node->children, index));
}

static gboolean is_literal(const ClaNode *node, gint64 value)
{
    return node->kind == CLA_NODE_LITERAL && node->number == value;
}

static gboolean fold_literals(ClaNode *node)
{
    gint64 operands[3] = {0};
    gint64 result = 0;

    for (guint i = 0; i < node->children->len; i++) {
        if (cla_node_child(node, i)->kind != CLA_NODE_LITERAL)
            return FALSE;
        operands[i] = cla_node_child(node, i)->number;
    }
    if (!cla_operation_compute(node->operation, cla_node_child(node, 0)->type.base, node->type,
                               operands, &result))
        return FALSE;
    cla_node_become(node, cla_node_new_literal(node->type, result));
    return TRUE;
}

static void fold_operation(ClaNode *node)
{
    ClaOperation operation = node->operation;
    const ClaNode *first = cla_node_child(node, 0);
    gboolean commutes =
        operation == CLA_OP_ADD || operation == CLA_OP_OR || operation == CLA_OP_XOR;

    if (operation == CLA_OP_CHOOSE) {
        if (first->kind == CLA_NODE_LITERAL && first->type.width == 1)
            lift(node, first->number ? 1 : 2);
    } else if (fold_literals(node)) {
        return;
    } else if (commutes && is_literal(first, 0)) {
        lift(node, 1);
    } else if (((commutes || operation == CLA_OP_SUBTRACT) &&
                is_literal(cla_node_child(node, 1), 0)) ||
               (operation >= CLA_OP_CONVERT && cla_type_equal(node->type, first->type))) {
        lift(node, 0);
    }
}

static void fold(ClaNode *node)
{
    for (guint i = 0; i < node->children->len; i++)
        fold(cla_node_child(node, i));
    if (node->kind == CLA_NODE_OPERATION) {
        fold_operation(node);
    } else if (node->kind == CLA_NODE_DEREFERENCE &&
               cla_node_child(node, 0)->kind == CLA_NODE_ADDRESS) {
        lift(node, 0);
        lift(node, 0);
    }
}

/* Assigning to a variable is no use of it, unless it is a buffer or a pointer. */
static void mark_uses(const ClaNode *node, const ClaNode *assigned, gboolean *used)
{
    if (node->kind == CLA_NODE_ASSIGN)
        assigned = cla_node_find_variable(cla_node_child(node, 0));
    if (node->kind == CLA_NODE_CALL ||
        (node->kind == CLA_NODE_VARIABLE &&
         (node != assigned || node->type.pointer || node->type.space == CLA_SPACE_GLOBAL)))
        used[node->number] = TRUE;
    for (guint i = 0; i < node->children->len; i++)
        mark_uses(cla_node_child(node, i), assigned, used);
}

static gboolean has_record(const ClaTree *tree, ClaBase base)
{
    g_autoptr(GPtrArray) nodes = cla_node_list(tree->root);

    for (guint i = 0; i < nodes->len; i++) {
        const ClaNode *node = nodes->pdata[i];

        if (node->type.base == base && node->kind != CLA_NODE_RECORD)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_empty(const ClaNode *node, guint index)
{
    return cla_node_child(node, index)->children->len == 0;
}

static gboolean is_idle(const ClaTree *tree, const ClaNode *node, const gboolean *used)
{
    switch (node->kind) {
    case CLA_NODE_DECLARE:
        return !used[node->number] &&
               (node->children->len == 0 || cla_node_child(node, 0)->kind != CLA_NODE_CALL);
    case CLA_NODE_FUNCTION:
        return !used[node->number] && node != cla_tree_kernel(tree);
    case CLA_NODE_RECORD:
        return !has_record(tree, node->type.base);
    case CLA_NODE_IF:
        return is_empty(node, 1) && is_empty(node, 2);
    case CLA_NODE_SWITCH:
        return is_empty(node, 1);
    case CLA_NODE_LABELLED:
        return is_empty(node, 0);
    default:
        return FALSE;
    }
}

/* Removes the first idle statement under @node, and returns whether there was one. Members, and
 * the parameters of helpers, can only go together with their values. */
static gboolean remove_idle(ClaTree *tree, ClaNode *node, const gboolean *used)
{
    gboolean keeps_list = node->kind == CLA_NODE_RECORD ||
                          (node->kind == CLA_NODE_FUNCTION && node != cla_tree_kernel(tree));

    for (guint i = keeps_list; i < node->children->len; i++) {
        ClaNode *child = cla_node_child(node, i);

        if (is_idle(tree, child, used)) {
            g_autoptr(ClaNode) idle = g_ptr_array_steal_index(node->children, i);

            if (idle->kind == CLA_NODE_DECLARE)
                cla_tidy_remove_writes(tree->root, idle->number);
            return TRUE;
        }
        if (remove_idle(tree, child, used))
            return TRUE;
    }
    return FALSE;
}

void cla_tidy(ClaTree *tree)
{
    fold(tree->root);
    for (gboolean going = TRUE; going;) {
        g_autofree gboolean *used = g_new0(gboolean, tree->names);

        mark_uses(tree->root, NULL, used);
        going = remove_idle(tree, tree->root, used);
    }
}
