#include "generator/edit.h"

#include "generator/tidy.h"

/* The first choices of CLA_EDIT_SIMPLIFY. The others stand for the serial of a part. */
enum {
    SIMPLIFY_ZERO,
    SIMPLIFY_ONE,
    SIMPLIFY_TWO,
    SIMPLIFY_ID,
    SIMPLIFY_PARTS,
};

/* The first choices of CLA_EDIT_RANGE. The others stand for a size of group: 1, 2, 4 and so on. */
enum {
    RANGE_NO_OFFSET,
    RANGE_ONE_GROUP,
    RANGE_ONE_DIMENSION,
    RANGE_PLAIN_INPUTS,
    RANGE_SIZES,
};

/* A node, and where it is. */
typedef struct {
    ClaTree *tree;
    ClaNode *node;
    ClaNode *parent;
    guint index;
    ClaNode *owner; /* the parent's parent; or the root, which has none */
} Target;

static gboolean find_under(ClaNode *owner, ClaNode *parent, guint serial, Target *target)
{
    for (guint i = 0; i < parent->children->len; i++) {
        ClaNode *node = cla_node_child(parent, i);

        if (node->serial == serial) {
            *target = (Target){target->tree, node, parent, i, owner};
            return TRUE;
        }
        if (find_under(parent, node, serial, target))
            return TRUE;
    }
    return FALSE;
}

static gboolean edit_range(ClaTree *tree, guint choice)
{
    guint items = cla_tree_group_items(tree);
    guint groups = cla_tree_range_items(tree) / items;

    if (choice == RANGE_PLAIN_INPUTS) {
        tree->inputs = 0;
        return TRUE;
    }
    if (choice >= RANGE_SIZES) {
        items = 1U << (choice - RANGE_SIZES);
        groups = 1;
    }
    for (guint i = 0; i < G_N_ELEMENTS(tree->local); i++) {
        gboolean flattens = choice >= RANGE_ONE_DIMENSION;

        tree->offset[i] = choice == RANGE_NO_OFFSET || (flattens && i > 0) ? 0 : tree->offset[i];
        tree->groups[i] = choice == RANGE_ONE_GROUP ? 1 : tree->groups[i];
        if (flattens) {
            tree->dimensions = 1;
            tree->local[i] = i == 0 ? items : 1;
            tree->groups[i] = i == 0 ? groups : 1;
        }
    }
    return TRUE;
}

/* From each call of the function @owner, or each initialiser of the record @owner. */
static void remove_values(ClaNode *node, const ClaNode *owner, guint index)
{
    gboolean gives_it = owner->kind == CLA_NODE_RECORD
                            ? node->kind == CLA_NODE_LIST && cla_type_equal(node->type, owner->type)
                            : node->kind == CLA_NODE_CALL && node->number == owner->number;

    if (gives_it && index < node->children->len)
        g_ptr_array_remove_index(node->children, index);
    for (guint i = 0; i < node->children->len; i++)
        remove_values(cla_node_child(node, i), owner, index);
}

static gboolean delete_statement(const Target *target)
{
    ClaNode *root = target->tree->root;
    g_autoptr(ClaNode) node = g_ptr_array_steal_index(target->parent->children, target->index);

    if (node->kind != CLA_NODE_DECLARE)
        return TRUE;
    if (target->owner->kind >= CLA_NODE_RECORD &&
        target->parent == cla_node_child(target->owner, 0))
        remove_values(root, target->owner, target->index);
    cla_tidy_remove_writes(root, node->number);
    cla_tidy_replace_reads(root, node->number, NULL, NULL);
    return TRUE;
}

/* Moves the statements of @block to @index of @parent. Returns the index after them. */
static guint splice(ClaNode *parent, guint index, ClaNode *block)
{
    while (block->children->len > 0)
        g_ptr_array_insert(parent->children, (int) index++,
                           g_ptr_array_steal_index(block->children, 0));
    return index;
}

static guint count_calls(const ClaNode *node, gint64 function)
{
    guint count = node->kind == CLA_NODE_CALL && node->number == function;

    for (guint i = 0; i < node->children->len; i++)
        count += count_calls(cla_node_child(node, i), function);
    return count;
}

/* The parameters become variables, and the value that is returned last the initialiser. */
static gboolean inline_call(const Target *target)
{
    ClaNode *root = target->tree->root;
    ClaNode *call = cla_node_child(target->node, 0);

    if (call->kind != CLA_NODE_CALL || count_calls(root, call->number) > 1)
        return FALSE;

    ClaNode *function = cla_node_find(root, CLA_NODE_FUNCTION, call->number);
    ClaNode *parameters = cla_node_child(function, 0);
    ClaNode *body = cla_node_child(function, 1);
    g_autoptr(ClaNode) last = g_ptr_array_steal_index(body->children, body->children->len - 1);

    for (guint i = 0; i < parameters->children->len; i++)
        cla_node_add(cla_node_child(parameters, i), g_ptr_array_steal_index(call->children, 0));
    cla_node_become(call, g_ptr_array_steal_index(last->children, 0));
    splice(target->parent, splice(target->parent, target->index, parameters), body);
    g_ptr_array_remove(root->children, function);
    return TRUE;
}

/* NULL if @node has no such block. */
static ClaNode *find_block(const ClaNode *node, guint choice)
{
    if (node->kind == CLA_NODE_SWITCH) {
        const ClaNode *cases = cla_node_child(node, 1);

        return choice < cases->children->len ? cla_node_child(cla_node_child(cases, choice), 0)
                                             : NULL;
    }
    if (node->kind == CLA_NODE_IF)
        return choice < 2 ? cla_node_child(node, 1 + choice) : NULL;
    if (choice == 0 && (node->kind == CLA_NODE_LOOP || node->kind == CLA_NODE_LABELLED))
        return cla_node_child(node, node->children->len - 1);
    return NULL;
}

/* Makes an assignment to a variable its declaration. */
static gboolean declare_later(const Target *target)
{
    const ClaNode *place = cla_node_child(target->node, 0);
    Target earlier = {0};

    if (place->kind != CLA_NODE_VARIABLE)
        return FALSE;

    const ClaNode *declaration = cla_node_find(target->tree->root, CLA_NODE_DECLARE, place->number);
    if (!find_under(target->owner, target->parent, declaration->serial, &earlier) ||
        earlier.parent != target->parent)
        return FALSE;
    cla_node_become(cla_node_child(earlier.node, 0),
                    g_ptr_array_steal_index(target->node->children, 1));
    cla_node_become(target->node, g_ptr_array_steal_index(earlier.parent->children, earlier.index));
    return TRUE;
}

static gboolean unwrap(const Target *target, guint choice)
{
    if (target->node->kind == CLA_NODE_ASSIGN)
        return declare_later(target);
    if (target->node->kind == CLA_NODE_DECLARE)
        return target->node->children->len > 0 && inline_call(target);

    ClaNode *block = find_block(target->node, choice);
    guint index = target->index;

    if (!block)
        return FALSE;

    g_autoptr(ClaNode) node = g_ptr_array_steal_index(target->parent->children, index);
    guint count = block->children->len;

    if (node->kind == CLA_NODE_SWITCH && count > 0 &&
        cla_node_child(block, count - 1)->kind == CLA_NODE_BREAK)
        g_ptr_array_remove_index(block->children, count - 1);
    if (node->kind == CLA_NODE_LOOP)
        index = splice(target->parent, index, cla_node_child(node, CLA_LOOP_START));
    splice(target->parent, index, block);
    return TRUE;
}

static gboolean substitute(const Target *target)
{
    const ClaNode *node = target->node;

    if ((node->kind != CLA_NODE_DECLARE && node->kind != CLA_NODE_ASSIGN) ||
        node->children->len == 0)
        return FALSE;

    const ClaNode *value = cla_node_child(node, node->children->len - 1);
    const ClaNode *variable =
        node->kind == CLA_NODE_DECLARE ? node : cla_node_find_variable(cla_node_child(node, 0));

    if (!variable || value->kind == CLA_NODE_CALL ||
        (value->kind == CLA_NODE_LIST && cla_type_is_aggregate(value->type)))
        return FALSE;
    cla_tidy_replace_reads(target->tree->root, variable->number, value, node);
    g_ptr_array_remove_index(target->parent->children, target->index);
    return TRUE;
}

static gboolean retype(ClaTree *tree, guint bits)
{
    g_autoptr(GPtrArray) nodes = cla_node_list(tree->root);
    gboolean changed = FALSE;

    for (guint i = 0; i < nodes->len; i++) {
        ClaNode *node = nodes->pdata[i];

        if (cla_base_bits(node->type.base) != bits)
            continue;
        node->type.base = cla_base_integer(32, cla_base_is_unsigned(node->type.base));
        if (node->kind == CLA_NODE_LITERAL)
            node->number = cla_base_wrap(node->type.base, node->number);
        changed = TRUE;
    }
    return changed;
}

static gboolean simplify(const Target *target, guint choice)
{
    ClaNode *node = target->node;
    Target part = {0};

    if (node->kind == CLA_NODE_ASSIGN) {
        node->operation = CLA_OP_NONE;
    } else if (choice < SIMPLIFY_ID) {
        cla_node_become(node, cla_node_new_literal(node->type, choice));
    } else if (choice == SIMPLIFY_ID) {
        cla_node_become(node, cla_node_new(CLA_NODE_QUERY, node->type, CLA_QUERY_LOCAL_ID,
                                           cla_node_new_literal(node->type, 0), NULL));
    } else if (find_under(NULL, node, choice - SIMPLIFY_PARTS, &part) &&
               cla_type_equal(part.node->type, node->type)) {
        cla_node_become(node, cla_node_copy(part.node));
    } else {
        return FALSE;
    }
    return TRUE;
}

gboolean cla_edit_apply(ClaEdit edit, ClaTree *tree)
{
    Target target = {.tree = tree};

    if (edit.kind == CLA_EDIT_RANGE)
        return edit_range(tree, edit.choice);
    if (edit.kind == CLA_EDIT_RETYPE)
        return retype(tree, edit.choice);
    if (!find_under(tree->root, tree->root, edit.serial, &target))
        return FALSE;
    if (edit.kind == CLA_EDIT_DELETE)
        return delete_statement(&target);
    if (edit.kind == CLA_EDIT_UNWRAP)
        return unwrap(&target, edit.choice);
    return edit.kind == CLA_EDIT_SUBSTITUTE ? substitute(&target) : simplify(&target, edit.choice);
}

static void add(GArray *edits, ClaEditKind kind, const ClaNode *node, guint choice)
{
    g_array_append_vals(edits, &(ClaEdit){kind, node ? node->serial : 0, choice}, 1);
}

static gboolean is_kernel(const ClaNode *node)
{
    return node->kind == CLA_NODE_FUNCTION && node->type.base == CLA_BASE_VOID;
}

/* Later statements come first, since they use the earlier ones. */
static void list_statements(GArray *edits, ClaEditKind kind, const ClaNode *node)
{
    for (guint i = node->children->len; i-- > 0;) {
        const ClaNode *child = cla_node_child(node, i);

        if (node->kind == CLA_NODE_BLOCK && !is_kernel(child))
            for (guint choice = 0;
                 choice == 0 || (kind == CLA_EDIT_UNWRAP && find_block(child, choice)); choice++)
                add(edits, kind, child, choice);
        list_statements(edits, kind, child);
    }
}

/* The outermost values under @part that have the type of @whole. */
static void list_parts(GArray *edits, const ClaNode *whole, const ClaNode *part, gboolean is_value)
{
    for (guint i = 0; i < part->children->len; i++) {
        const ClaNode *child = cla_node_child(part, i);
        gboolean child_is_value = cla_node_child_is_value(part, is_value, i);

        if (!child_is_value || !cla_type_equal(child->type, whole->type))
            list_parts(edits, whole, child, child_is_value);
        else if (child->kind != CLA_NODE_LITERAL)
            add(edits, CLA_EDIT_SIMPLIFY, whole, SIMPLIFY_PARTS + child->serial);
    }
}

static void list_expressions(GArray *edits, const ClaNode *node, gboolean is_value)
{
    if (node->kind == CLA_NODE_ASSIGN)
        add(edits, CLA_EDIT_SIMPLIFY, node, 0);
    if (is_value && cla_type_is_number(node->type))
        add(edits, CLA_EDIT_SIMPLIFY, node, SIMPLIFY_ZERO);
    if (is_value)
        list_parts(edits, node, node, TRUE);
    if (is_value && cla_type_is_number(node->type))
        add(edits, CLA_EDIT_SIMPLIFY, node, SIMPLIFY_ONE);
    if (is_value && cla_type_equal(node->type, CLA_TYPE_UINT) && node->children->len > 0) {
        add(edits, CLA_EDIT_SIMPLIFY, node, SIMPLIFY_TWO);
        add(edits, CLA_EDIT_SIMPLIFY, node, SIMPLIFY_ID);
    }
    for (guint i = 0; i < node->children->len; i++)
        list_expressions(edits, cla_node_child(node, i),
                         cla_node_child_is_value(node, is_value, i));
}

/* A substitution leaves copies with the same serials. */
static void give_serials(ClaTree *tree)
{
    g_autoptr(GPtrArray) nodes = cla_node_list(tree->root);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < nodes->len; i++) {
        ClaNode *node = nodes->pdata[i];

        if (node->serial == 0 || !g_hash_table_add(seen, GUINT_TO_POINTER(node->serial)))
            node->serial = ++tree->serials;
    }
}

GArray *cla_edits_list(ClaTree *tree, ClaEditKind kind)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(ClaEdit));

    give_serials(tree);
    if (kind == CLA_EDIT_RANGE) {
        for (guint choice = 0; choice < RANGE_SIZES + g_bit_storage(CLA_MAX_GROUP) - 1; choice++)
            add(edits, kind, NULL, choice);
    } else if (kind == CLA_EDIT_RETYPE) {
        for (guint bits = 8; bits <= 64; bits *= bits == 16 ? 4 : 2)
            add(edits, kind, NULL, bits);
    } else if (kind == CLA_EDIT_SIMPLIFY) {
        list_expressions(edits, tree->root, FALSE);
    } else {
        list_statements(edits, kind, tree->root);
    }
    return edits;
}
