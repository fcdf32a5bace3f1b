#include "generator/expression-value.h"

/* A pointer has its variable and its offset as two lanes. */
typedef struct {
    gint64 lanes[CLA_MAX_WIDTH];
} Value;

static Value evaluate(ClaWorkItem *work_item, const ClaNode *node);

static void note(ClaWorkItem *work_item, const char *fault)
{
    work_item->fault = work_item->fault ? work_item->fault : fault;
}

static guint pick_lane(const ClaNode *swizzle, guint index)
{
    return swizzle->number >> 4 * index & 15;
}

static ClaAddress advance(ClaAddress address, guint bytes)
{
    return (ClaAddress){address.variable, address.offset + bytes};
}

static guint find_member_offset(const ClaTree *tree, const ClaNode *node)
{
    ClaBase base = cla_node_child(node, 0)->type.base;
    const ClaNode *members = cla_tree_members(tree, base);
    guint offset = 0;

    for (guint i = 0; base == CLA_BASE_STRUCT && cla_node_child(members, i)->number != node->number;
         i++)
        offset += cla_memory_size(tree, cla_node_child(members, i)->type);
    return offset;
}

static ClaAddress locate(ClaWorkItem *work_item, const ClaNode *node)
{
    if (node->kind == CLA_NODE_VARIABLE)
        return (ClaAddress){node->number, 0};

    const ClaNode *whole = cla_node_child(node, 0);
    if (node->kind == CLA_NODE_DEREFERENCE) {
        Value pointer = evaluate(work_item, whole);

        return (ClaAddress){pointer.lanes[0], pointer.lanes[1]};
    }

    ClaAddress start = locate(work_item, whole);
    if (node->kind == CLA_NODE_MEMBER)
        return advance(start, find_member_offset(work_item->tree, node));

    guint64 index = cla_expression_value(work_item, cla_node_child(node, 1));
    if (index >= cla_tree_length(work_item->tree, whole->type))
        note(work_item, "an index out of bounds");
    return advance(start, index * cla_memory_size(work_item->tree, node->type));
}

static ClaType find_stored_type(ClaType type)
{
    return type.pointer ? CLA_TYPE(CLA_BASE_UINT, 2) : type;
}

static Value load(ClaWorkItem *work_item, ClaAddress address, ClaType type)
{
    Value value = {0};

    type = find_stored_type(type);
    for (guint i = 0; i < type.width && !work_item->fault; i++)
        note(work_item, cla_memory_load(work_item->memory, work_item->item,
                                        advance(address, i * cla_base_bits(type.base) / 8),
                                        type.base, &value.lanes[i]));
    return value;
}

/* Into the lanes that @swizzle names, unless that is NULL. */
static void store(ClaWorkItem *work_item, ClaAddress address, ClaType type, const ClaNode *swizzle,
                  Value value)
{
    type = find_stored_type(type);
    for (guint i = 0; i < type.width && !work_item->fault; i++) {
        guint lane = swizzle ? pick_lane(swizzle, i) : i;

        note(work_item, cla_memory_store(work_item->memory, work_item->item,
                                         advance(address, lane * cla_base_bits(type.base) / 8),
                                         type.base, value.lanes[i]));
    }
}

static guint find_coordinate(guint index, const guint *sizes, guint dimension)
{
    for (guint i = 0; i < dimension; i++)
        index /= sizes[i];
    return index % sizes[dimension];
}

static gint64 query(ClaWorkItem *work_item, const ClaNode *node)
{
    const ClaTree *tree = work_item->tree;
    guint64 dimension = cla_expression_value(work_item, cla_node_child(node, 0));

    if (dimension >= G_N_ELEMENTS(tree->local)) {
        note(work_item, "a fourth dimension");
        return 0;
    }

    guint size = tree->local[dimension];
    guint local = find_coordinate(work_item->item, tree->local, dimension);
    guint group = find_coordinate(work_item->group, tree->groups, dimension);
    const guint answers[CLA_QUERIES] = {
        [CLA_QUERY_LOCAL_ID] = local,
        [CLA_QUERY_GLOBAL_ID] = tree->offset[dimension] + group * size + local,
        [CLA_QUERY_GROUP_ID] = group,
        [CLA_QUERY_LOCAL_SIZE] = size,
        [CLA_QUERY_GLOBAL_SIZE] = size * tree->groups[dimension],
        [CLA_QUERY_GROUPS] = tree->groups[dimension],
        [CLA_QUERY_OFFSET] = tree->offset[dimension],
    };
    return answers[node->number];
}

static Value compute(ClaWorkItem *work_item, ClaOperation operation, ClaBase from, ClaType to,
                     const Value *operands)
{
    Value value = {0};

    for (guint i = 0; i < to.width; i++) {
        gint64 lanes[] = {operands[0].lanes[i], operands[1].lanes[i], operands[2].lanes[i]};

        if (!cla_operation_compute(operation, from, to, lanes, &value.lanes[i]))
            note(work_item, "an operation with no exact result");
    }
    return value;
}

static Value operate(ClaWorkItem *work_item, const ClaNode *node)
{
    ClaType from = cla_node_child(node, 0)->type;
    Value operands[3] = {evaluate(work_item, cla_node_child(node, 0))};
    gboolean holds = operands[0].lanes[0] != 0;

    if (node->operation == CLA_OP_CHOOSE && from.width == 1)
        return evaluate(work_item, cla_node_child(node, holds ? 1 : 2));
    if (node->operation == (holds ? CLA_OP_EITHER : CLA_OP_BOTH))
        return (Value){{holds}};
    for (guint i = 1; i < node->children->len; i++)
        operands[i] = evaluate(work_item, cla_node_child(node, i));
    return compute(work_item, node->operation, from.base, node->type, operands);
}

/* For a literal, a list or a swizzle. */
static Value gather(ClaWorkItem *work_item, const ClaNode *node)
{
    Value whole = node->kind == CLA_NODE_SWIZZLE ? evaluate(work_item, cla_node_child(node, 0))
                                                 : (Value){{node->number}};
    Value value = {0};

    for (guint i = 0; i < node->type.width; i++)
        value.lanes[i] =
            node->kind == CLA_NODE_LIST
                ? cla_expression_value(work_item, cla_node_child(node, i % node->children->len))
                : whole.lanes[node->kind == CLA_NODE_SWIZZLE ? pick_lane(node, i) : 0];
    return value;
}

static Value evaluate(ClaWorkItem *work_item, const ClaNode *node)
{
    switch (node->kind) {
    case CLA_NODE_LITERAL:
    case CLA_NODE_LIST:
    case CLA_NODE_SWIZZLE:
        return gather(work_item, node);
    case CLA_NODE_GROUP_ITEMS:
        return (Value){{cla_tree_group_items(work_item->tree)}};
    case CLA_NODE_RANGE_ITEMS:
        return (Value){{cla_tree_range_items(work_item->tree)}};
    case CLA_NODE_QUERY:
        return (Value){{query(work_item, node)}};
    case CLA_NODE_OPERATION:
        return operate(work_item, node);
    case CLA_NODE_ADDRESS: {
        ClaAddress address = locate(work_item, cla_node_child(node, 0));

        return (Value){{address.variable, address.offset}};
    }
    default:
        return load(work_item, locate(work_item, node), node->type);
    }
}

gint64 cla_expression_value(ClaWorkItem *work_item, const ClaNode *node)
{
    return evaluate(work_item, node).lanes[0];
}

static void store_node(ClaWorkItem *work_item, ClaAddress address, const ClaNode *node)
{
    ClaType byte = CLA_TYPE(CLA_BASE_UCHAR, 1);

    if (!cla_type_is_aggregate(node->type)) {
        store(work_item, address, node->type, NULL, evaluate(work_item, node));
    } else if (node->kind == CLA_NODE_LIST) {
        for (guint i = 0; i < node->children->len; i++) {
            const ClaNode *part = cla_node_child(node, i);

            store_node(work_item, address, part);
            address = advance(address, cla_memory_size(work_item->tree, part->type));
        }
    } else {
        ClaAddress source = locate(work_item, node);

        for (guint i = 0, size = cla_memory_size(work_item->tree, node->type); i < size; i++)
            store(work_item, advance(address, i), byte, NULL,
                  load(work_item, advance(source, i), byte));
    }
}

void cla_expression_initialise(ClaWorkItem *work_item, const ClaNode *declaration,
                               const ClaNode *node)
{
    store_node(work_item, (ClaAddress){declaration->number, 0}, node);
}

void cla_expression_assign(ClaWorkItem *work_item, const ClaNode *assignment)
{
    const ClaNode *place = cla_node_child(assignment, 0);
    const ClaNode *swizzle = place->kind == CLA_NODE_SWIZZLE ? place : NULL;
    ClaAddress address = locate(work_item, swizzle ? cla_node_child(swizzle, 0) : place);

    if (cla_type_is_aggregate(place->type)) {
        store_node(work_item, address, cla_node_child(assignment, 1));
        return;
    }

    Value value = evaluate(work_item, cla_node_child(assignment, 1));
    if (assignment->operation != CLA_OP_NONE)
        value = compute(work_item, assignment->operation, place->type.base, place->type,
                        (Value[3]){evaluate(work_item, place), value});
    store(work_item, address, place->type, swizzle, value);
}
