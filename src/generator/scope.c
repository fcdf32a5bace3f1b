#include "generator/scope.h"

#include "generator/memory.h"

/* Of a literal in a loop's limit. */
#define MAX_LIMIT 1024

typedef struct {
    const ClaTree *tree;
    gboolean *visible; /* for each name */
    const ClaNode *function;
    gboolean can_break;
    gboolean can_continue;
} Scope;

/* A store to a smaller member would leave the other bytes unspecified. */
static gboolean has_equal_members(const ClaTree *tree, const ClaNode *record)
{
    const ClaNode *members = cla_node_child(record, 0);

    for (guint i = 0; i < members->children->len; i++)
        if (cla_memory_size(tree, cla_node_child(members, i)->type) !=
            cla_memory_size(tree, record->type))
            return FALSE;
    return TRUE;
}

static gboolean ends_in_return(const ClaNode *function)
{
    const ClaNode *body = cla_node_child(function, 1);

    return body->children->len > 0 &&
           cla_node_child(body, body->children->len - 1)->kind == CLA_NODE_RETURN;
}

static gboolean has_output(const ClaNode *kernel)
{
    const ClaNode *parameters = cla_node_child(kernel, 0);

    for (guint i = 0; i < parameters->children->len; i++)
        if (cla_node_child(parameters, i)->type.space == CLA_SPACE_GLOBAL)
            return TRUE;
    return FALSE;
}

static gboolean is_small(const ClaNode *node)
{
    switch (node->kind) {
    case CLA_NODE_LITERAL:
        return (guint64) node->number <= MAX_LIMIT;
    case CLA_NODE_GROUP_ITEMS:
    case CLA_NODE_RANGE_ITEMS:
    case CLA_NODE_QUERY:
        return TRUE;
    default:
        break;
    }
    switch (node->kind == CLA_NODE_OPERATION ? node->operation : CLA_OP_NONE) {
    case CLA_OP_AND:
        return is_small(cla_node_child(node, 0)) || is_small(cla_node_child(node, 1));
    case CLA_OP_REMAINDER:
        return is_small(cla_node_child(node, 1));
    case CLA_OP_ADD:
        return is_small(cla_node_child(node, 0)) && is_small(cla_node_child(node, 1));
    default:
        return FALSE;
    }
}

static gboolean starts_at_one(const ClaNode *loop)
{
    const ClaNode *start = cla_node_child(loop, CLA_LOOP_START);
    const ClaNode *counter = start->children->len > 0 ? cla_node_child(start, 0) : NULL;

    return counter && counter->children->len > 0 &&
           cla_node_child(counter, 0)->kind == CLA_NODE_LITERAL &&
           cla_node_child(counter, 0)->number == 1;
}

static gboolean advances(const ClaNode *loop, const ClaNode *statement, const ClaNode *counter)
{
    if (statement->kind != CLA_NODE_ASSIGN)
        return FALSE;

    const ClaNode *place = cla_node_child(statement, 0);
    const ClaNode *stride = cla_node_child(statement, 1);

    if (place->kind != CLA_NODE_VARIABLE || place->number != counter->number)
        return FALSE;
    if (statement->operation == CLA_OP_SHIFT_LEFT)
        return stride->kind == CLA_NODE_LITERAL && stride->number == 1 && starts_at_one(loop);
    return statement->operation == CLA_OP_ADD &&
           (stride->kind == CLA_NODE_GROUP_ITEMS ||
            (stride->kind == CLA_NODE_LITERAL && stride->number > 0 && is_small(stride)) ||
            (stride->kind == CLA_NODE_QUERY && stride->number == CLA_QUERY_LOCAL_SIZE));
}

/* A faulty compiler may enter a loop that never runs on the host, and that must not hang a GPU. */
static gboolean counts(const ClaNode *loop)
{
    const ClaNode *condition = cla_node_child(loop, CLA_LOOP_CONDITION);
    const ClaNode *step = cla_node_child(loop, CLA_LOOP_STEP);
    const ClaNode *block = step->children->len > 0 ? step : cla_node_child(loop, CLA_LOOP_BODY);

    return condition->operation == CLA_OP_LESS &&
           cla_node_child(condition, 0)->kind == CLA_NODE_VARIABLE && block->children->len > 0 &&
           is_small(cla_node_child(condition, 1)) &&
           advances(loop, cla_node_child(block, 0), cla_node_child(condition, 0));
}

static const char *check_node(const Scope *scope, const ClaNode *node)
{
    switch (node->kind) {
    case CLA_NODE_VARIABLE:
    case CLA_NODE_MEMBER:
    case CLA_NODE_CALL:
    case CLA_NODE_GOTO:
        return scope->visible[node->number] ? NULL : "a name out of its scope";
    case CLA_NODE_LIST:
        return node->children->len > 0 ? NULL : "an empty list";
    case CLA_NODE_LOOP:
        return counts(node) ? NULL : "a loop that does not count";
    case CLA_NODE_BREAK:
        return scope->can_break ? NULL : "a stray jump";
    case CLA_NODE_CONTINUE:
        return scope->can_continue ? NULL : "a stray jump";
    case CLA_NODE_RETURN:
        return scope->function && cla_type_equal(node->type, scope->function->type)
                   ? NULL
                   : "a stray jump";
    case CLA_NODE_RECORD:
        return cla_node_child(node, 0)->children->len > 0 &&
                       (node->type.base == CLA_BASE_STRUCT || has_equal_members(scope->tree, node))
                   ? NULL
                   : "a record without fitting members";
    case CLA_NODE_FUNCTION:
        return (node == cla_tree_kernel(scope->tree) ? has_output(node) : ends_in_return(node))
                   ? NULL
                   : "a function without a result";
    default:
        return NULL;
    }
}

static void hide(const Scope *scope, const ClaNode *block)
{
    for (guint i = 0; i < block->children->len; i++)
        if (cla_node_child(block, i)->kind == CLA_NODE_DECLARE)
            scope->visible[cla_node_child(block, i)->number] = FALSE;
}

/* Members stay visible, and parameters and a loop's counter until the end of what they belong to.
 */
static gboolean outlasts_block(const ClaNode *node, guint index)
{
    return index == 0 && (node->kind == CLA_NODE_RECORD || node->kind == CLA_NODE_FUNCTION ||
                          node->kind == CLA_NODE_LOOP);
}

static const char *check_under(Scope scope, const ClaNode *node)
{
    const char *fault = check_node(&scope, node);

    if (node->type.base >= CLA_BASE_STRUCT && !cla_tree_members(scope.tree, node->type.base))
        return "a name out of its scope";
    scope.function = node->kind == CLA_NODE_FUNCTION ? node : scope.function;
    scope.can_break |= node->kind == CLA_NODE_LOOP || node->kind == CLA_NODE_SWITCH;
    scope.can_continue |= node->kind == CLA_NODE_LOOP;
    if (node->kind == CLA_NODE_LABELLED)
        scope.visible[node->number] = TRUE;
    for (guint i = 0; i < node->children->len && !fault; i++) {
        fault = check_under(scope, cla_node_child(node, i));
        if (cla_node_child(node, i)->kind == CLA_NODE_BLOCK && !outlasts_block(node, i))
            hide(&scope, cla_node_child(node, i));
    }
    if (node->kind == CLA_NODE_FUNCTION || node->kind == CLA_NODE_LOOP)
        hide(&scope, cla_node_child(node, 0));
    if (node->kind == CLA_NODE_DECLARE || node->kind == CLA_NODE_FUNCTION ||
        node->kind == CLA_NODE_LABELLED)
        scope.visible[node->number] = node->kind != CLA_NODE_LABELLED;
    return fault;
}

const char *cla_scope_check(const ClaTree *tree)
{
    g_autofree gboolean *visible = g_new0(gboolean, tree->names);

    return check_under((Scope){tree, .visible = visible}, tree->root);
}
