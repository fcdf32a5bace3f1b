#include "generator/feature.h"

/* In the order of their bits. */
static const struct {
    const char *name;
    const char *phrase;
    int percent;   /* of new kernels that draw on it; 0 if it comes about through others */
    guint implies; /* what then goes without saying */
} table[CLA_FEATURES] = {
    {"barrier", "a barrier", 65, 0},
    {"barrier-in-loop", "a barrier in a loop", 0, CLA_FEATURE_BARRIER | CLA_FEATURE_LOOP},
    {"barrier-in-branch", "a barrier in a branch", 0, CLA_FEATURE_BARRIER | CLA_FEATURE_BRANCH},
    {"stale-load", "a loaded value that is used after its memory is overwritten", 0, 0},
    {"loop", "a loop", 80, 0},
    {"nested-loops", "nested loops", 50, CLA_FEATURE_LOOP},
    {"divergent-loop", "a loop that work-items leave at different turns", 60, CLA_FEATURE_LOOP},
    {"branch", "a branch", 80, 0},
    {"divergent-branch", "a branch that only some work-items take", 75, CLA_FEATURE_BRANCH},
    {"switch", "a switch", 20, 0},
    {"break", "a break", 30, CLA_FEATURE_LOOP},
    {"continue", "a continue", 25, CLA_FEATURE_LOOP},
    {"goto", "a goto", 15, 0},
    {"return", "an early return", 20, 0},
    {"call", "a function call", 25, 0},
    {"local-memory", "local memory", 45, 0},
    {"global-exchange", "values that work-items pass through global memory", 20, 0},
    {"vector", "a vector", 20, 0},
    {"struct", "a struct", 20, 0},
    {"union", "a union", 10, 0},
    {"array", "a private array", 20, 0},
    {"pointer", "a pointer", 20, 0},
    {"float", "a float", 25, 0},
    {"narrow", "an integer of 8 or 16 bits", 20, 0},
    {"long", "an integer of 64 bits", 15, 0},
    {"division", "a division", 15, 0},
    {"built-in", "a built-in function", 30, 0},
    {"computed-dimension", "a work-item function whose dimension is computed", 6, 0},
    {"dimensions", "several dimensions", 20, 0},
    {"offset", "a global offset", 15, 0},
    {"odd-group", "a group whose size is no power of two", 30, 0},
    {"large-group", "a group of more than 32 work-items", 12, 0},
};

static const guint base_features[CLA_BASES] = {
    [CLA_BASE_CHAR] = CLA_FEATURE_NARROW,  [CLA_BASE_UCHAR] = CLA_FEATURE_NARROW,
    [CLA_BASE_SHORT] = CLA_FEATURE_NARROW, [CLA_BASE_USHORT] = CLA_FEATURE_NARROW,
    [CLA_BASE_LONG] = CLA_FEATURE_LONG,    [CLA_BASE_ULONG] = CLA_FEATURE_LONG,
    [CLA_BASE_FLOAT] = CLA_FEATURE_REAL,   [CLA_BASE_STRUCT] = CLA_FEATURE_STRUCT,
    [CLA_BASE_UNION] = CLA_FEATURE_UNION,
};

/* What a node is inside. */
typedef struct {
    gboolean loop;
    gboolean branch;
    gboolean breaks_loop;   /* and not a switch */
    gboolean returns_early; /* it is not at the top level of its function */
} Nesting;

guint cla_features_draw(GRand *random)
{
    guint features = 0;

    for (guint i = 0; i < CLA_FEATURES; i++)
        if (g_rand_int_range(random, 0, 100) < table[i].percent)
            features |= 1U << i;
    return features;
}

static guint find_in_type(ClaType type)
{
    guint features = base_features[type.base];

    features |= type.width > 1 ? CLA_FEATURE_VECTOR : 0;
    features |= type.pointer ? CLA_FEATURE_POINTER : 0;
    features |= type.space == CLA_SPACE_LOCAL ? CLA_FEATURE_LOCAL_MEMORY : 0;
    return features | (type.length && type.space == CLA_SPACE_PRIVATE ? CLA_FEATURE_ARRAY : 0);
}

/* A remainder by a constant or a size is how any index is kept in bounds. */
static guint find_in_operation(const ClaNode *node)
{
    if (cla_operations[node->operation].form == CLA_FORM_FUNCTION)
        return CLA_FEATURE_BUILT_IN;
    if (node->operation == CLA_OP_DIVIDE ||
        (node->operation == CLA_OP_REMAINDER && cla_node_child(node, 1)->kind > CLA_NODE_QUERY))
        return CLA_FEATURE_DIVISION;
    return 0;
}

static guint find_in_node(const ClaNode *node, Nesting nesting)
{
    switch (node->kind) {
    case CLA_NODE_QUERY:
        return cla_node_child(node, 0)->kind == CLA_NODE_LITERAL ? 0
                                                                 : CLA_FEATURE_COMPUTED_DIMENSION;
    case CLA_NODE_OPERATION:
        return find_in_operation(node);
    case CLA_NODE_IF:
        return CLA_FEATURE_BRANCH;
    case CLA_NODE_LOOP:
        return CLA_FEATURE_LOOP | (nesting.loop ? CLA_FEATURE_NESTED_LOOP : 0);
    case CLA_NODE_SWITCH:
        return CLA_FEATURE_BRANCH | CLA_FEATURE_SWITCH;
    case CLA_NODE_BREAK:
        return nesting.breaks_loop ? CLA_FEATURE_BREAK : 0;
    case CLA_NODE_CONTINUE:
        return CLA_FEATURE_CONTINUE;
    case CLA_NODE_GOTO:
        return CLA_FEATURE_GOTO;
    case CLA_NODE_RETURN:
        return nesting.returns_early ? CLA_FEATURE_RETURN : 0;
    case CLA_NODE_BARRIER:
        return CLA_FEATURE_BARRIER | (nesting.loop ? CLA_FEATURE_BARRIER_IN_LOOP : 0) |
               (nesting.branch ? CLA_FEATURE_BARRIER_IN_BRANCH : 0);
    default:
        return 0;
    }
}

/* A function counts as standing where it is called. */
static guint find_under(const ClaTree *tree, const ClaNode *node, Nesting nesting)
{
    guint features = find_in_type(node->type) | find_in_node(node, nesting);

    if (node->kind == CLA_NODE_CALL)
        features |=
            CLA_FEATURE_CALL |
            find_under(tree, cla_node_find(tree->root, CLA_NODE_FUNCTION, node->number), nesting);
    nesting.returns_early =
        node->kind != CLA_NODE_FUNCTION && (nesting.returns_early || node->kind != CLA_NODE_BLOCK);
    nesting.loop |= node->kind == CLA_NODE_LOOP;
    nesting.branch |= node->kind == CLA_NODE_IF || node->kind == CLA_NODE_SWITCH;
    if (node->kind == CLA_NODE_LOOP || node->kind == CLA_NODE_SWITCH)
        nesting.breaks_loop = node->kind == CLA_NODE_LOOP;
    for (guint i = 0; i < node->children->len; i++)
        features |= find_under(tree, cla_node_child(node, i), nesting);
    return features;
}

guint cla_features_find(const ClaTree *tree)
{
    guint group = cla_tree_group_items(tree);
    guint features = find_under(tree, cla_tree_kernel(tree), (Nesting){0});

    features |= tree->dimensions > 1 ? CLA_FEATURE_DIMENSIONS : 0;
    features |= tree->offset[0] || tree->offset[1] || tree->offset[2] ? CLA_FEATURE_OFFSET : 0;
    features |= group & (group - 1) ? CLA_FEATURE_ODD_GROUP : 0;
    return features | (group > CLA_MODEST_GROUP ? CLA_FEATURE_LARGE_GROUP : 0);
}

guint cla_features_narrow(guint features)
{
    guint telling = features & (CLA_FEATURE_STALE_LOAD | CLA_FEATURE_COMPUTED_DIMENSION);

    return telling ? telling : features;
}

static guint drop_implied(guint features)
{
    guint implied = 0;

    for (guint i = 0; i < CLA_FEATURES; i++)
        implied |= features & 1U << i ? table[i].implies : 0;
    return features & ~implied;
}

char *cla_features_describe(guint features)
{
    GString *text = g_string_new(features ? NULL : "plain arithmetic");

    for (guint left = drop_implied(features); left; left &= left - 1) {
        if (text->len > 0)
            g_string_append(text, left & (left - 1) ? ", " : " and ");
        g_string_append(text, table[g_bit_nth_lsf(left, -1)].phrase);
    }
    return g_string_free(text, FALSE);
}

char *cla_features_name(guint features)
{
    GString *text = g_string_new(features ? NULL : "arithmetic");

    for (guint left = drop_implied(features); left; left &= left - 1)
        g_string_append_printf(text, "%s%s", text->len > 0 ? "+" : "",
                               table[g_bit_nth_lsf(left, -1)].name);
    return g_string_free(text, FALSE);
}
