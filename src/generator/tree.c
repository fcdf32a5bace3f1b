#include "generator/tree.h"

ClaNode *cla_node_new(ClaNodeKind kind, ClaType type, gint64 number, ...)
{
    ClaNode node = {kind, type, .number = number,
                    .children = g_ptr_array_new_with_free_func((GDestroyNotify) cla_node_free)};
    va_list children;

    va_start(children, number);
    for (ClaNode *child; (child = va_arg(children, ClaNode *));)
        cla_node_add(&node, child);
    va_end(children);
    return g_memdup2(&node, sizeof node);
}

ClaNode *cla_node_new_block(void)
{
    return cla_node_new(CLA_NODE_BLOCK, CLA_TYPE_VOID, 0, NULL);
}

ClaNode *cla_node_new_literal(ClaType type, gint64 value)
{
    return cla_node_new(CLA_NODE_LITERAL, type, value, NULL);
}

ClaNode *cla_node_new_operation(ClaOperation operation, ClaType type, ClaNode *a, ClaNode *b)
{
    ClaNode *node = cla_node_new(CLA_NODE_OPERATION, type, 0, a, b, NULL);

    node->operation = operation;
    return node;
}

static gpointer copy_child(gconstpointer child, G_GNUC_UNUSED gpointer data)
{
    return cla_node_copy(child);
}

ClaNode *cla_node_copy(const ClaNode *node)
{
    ClaNode *copy = g_memdup2(node, sizeof *node);

    copy->children = g_ptr_array_copy(node->children, copy_child, NULL);
    return copy;
}

void cla_node_free(ClaNode *node)
{
    g_ptr_array_unref(node->children);
    g_free(node);
}

void cla_node_become(ClaNode *node, ClaNode *other)
{
    g_ptr_array_unref(node->children);
    *node = *other;
    g_free(other);
}

static void list_into(const ClaNode *node, GPtrArray *list)
{
    g_ptr_array_add(list, (gpointer) node);
    for (guint i = 0; i < node->children->len; i++)
        list_into(cla_node_child(node, i), list);
}

GPtrArray *cla_node_list(const ClaNode *node)
{
    GPtrArray *list = g_ptr_array_new();

    list_into(node, list);
    return list;
}

ClaNode *cla_node_find(const ClaNode *node, ClaNodeKind kind, gint64 number)
{
    ClaNode *found = node->kind == kind && node->number == number ? (ClaNode *) node : NULL;

    for (guint i = 0; i < node->children->len && !found; i++)
        found = cla_node_find(cla_node_child(node, i), kind, number);
    return found;
}

const ClaNode *cla_node_find_variable(const ClaNode *place)
{
    while (place->kind > CLA_NODE_VARIABLE && place->kind <= CLA_NODE_DEREFERENCE)
        place = cla_node_child(place, 0);
    return place->kind == CLA_NODE_VARIABLE ? place : NULL;
}

gboolean cla_node_child_is_value(const ClaNode *node, gboolean is_value, guint index)
{
    switch (node->kind) {
    case CLA_NODE_INDEX:
    case CLA_NODE_MEMBER:
    case CLA_NODE_ADDRESS:
    case CLA_NODE_ASSIGN:
        return index > 0;
    case CLA_NODE_SWIZZLE:
        return is_value;
    default:
        return cla_node_child(node, index)->kind < CLA_NODE_BLOCK;
    }
}

ClaTree *cla_tree_copy(const ClaTree *tree)
{
    ClaTree *copy = g_memdup2(tree, sizeof *tree);

    copy->root = cla_node_copy(tree->root);
    return copy;
}

void cla_tree_free(ClaTree *tree)
{
    cla_node_free(tree->root);
    g_free(tree);
}

guint cla_tree_group_items(const ClaTree *tree)
{
    return tree->local[0] * tree->local[1] * tree->local[2];
}

guint cla_tree_range_items(const ClaTree *tree)
{
    return cla_tree_group_items(tree) * tree->groups[0] * tree->groups[1] * tree->groups[2];
}

guint cla_tree_length(const ClaTree *tree, ClaType type)
{
    if (type.length != CLA_LENGTH_ITEMS)
        return MAX(type.length, 1);
    return type.space == CLA_SPACE_LOCAL ? cla_tree_group_items(tree) : cla_tree_range_items(tree);
}

ClaNode *cla_tree_kernel(const ClaTree *tree)
{
    return cla_node_child(tree->root, tree->root->children->len - 1);
}

ClaNode *cla_tree_members(const ClaTree *tree, ClaBase base)
{
    for (guint i = 0; i < tree->root->children->len; i++) {
        const ClaNode *node = cla_node_child(tree->root, i);

        if (node->kind == CLA_NODE_RECORD && node->type.base == base)
            return cla_node_child(node, 0);
    }
    return NULL;
}

gint64 cla_tree_input(const ClaTree *tree, const ClaNode *parameter, guint index)
{
    guint32 bits = (tree->inputs + index + 1000 * (guint32) parameter->number) * 0x9E3779B1;

    bits = (bits ^ bits >> 15) * 0x85EBCA6B;
    bits ^= bits >> 13;
    if (parameter->type.space == CLA_SPACE_GLOBAL)
        return 0;
    if (parameter->type.length == 0)
        return 3;
    if (tree->inputs == 0)
        return index + 1;
    if (parameter->type.base == CLA_BASE_FLOAT)
        return (gint64) (bits % 201) - 100;
    /* Small values make comparisons go both ways. */
    return tree->inputs % 2 ? bits % 16 : bits;
}
