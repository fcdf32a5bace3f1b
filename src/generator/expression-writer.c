#include "generator/expression-writer.h"

/* No real is larger, so the sum and the product of two are exact. */
#define MAX_REAL 1000

typedef struct {
    ClaOperation operation;
    guint feature; /* that it needs, or 0 */
} Choice;

/* Each list ends with CLA_OP_NONE. */
static const Choice for_unsigned[] = {
    {CLA_OP_ADD, 0},
    {CLA_OP_ADD, 0},
    {CLA_OP_ADD, 0},
    {CLA_OP_SUBTRACT, 0},
    {CLA_OP_MULTIPLY, 0},
    {CLA_OP_XOR, 0},
    {CLA_OP_XOR, 0},
    {CLA_OP_AND, 0},
    {CLA_OP_OR, 0},
    {CLA_OP_SHIFT_LEFT, 0},
    {CLA_OP_SHIFT_RIGHT, 0},
    {CLA_OP_COMPLEMENT, 0},
    {CLA_OP_NEGATE, 0},
    {CLA_OP_CHOOSE, 0},
    {CLA_OP_DIVIDE, CLA_FEATURE_DIVISION},
    {CLA_OP_REMAINDER, CLA_FEATURE_DIVISION},
    {CLA_OP_MIN, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MAX, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MUL_HI, CLA_FEATURE_BUILT_IN},
    {CLA_OP_ROTATE, CLA_FEATURE_BUILT_IN},
    {CLA_OP_CLZ, CLA_FEATURE_BUILT_IN},
    {CLA_OP_SUB_SAT, CLA_FEATURE_BUILT_IN},
    {CLA_OP_NONE, 0},
};

static const Choice for_signed[] = {
    {CLA_OP_ADD, 0},
    {CLA_OP_SUBTRACT, 0},
    {CLA_OP_MULTIPLY, 0},
    {CLA_OP_NEGATE, 0},
    {CLA_OP_XOR, 0},
    {CLA_OP_AND, 0},
    {CLA_OP_SHIFT_RIGHT, 0},
    {CLA_OP_COMPLEMENT, 0},
    {CLA_OP_CHOOSE, 0},
    {CLA_OP_DIVIDE, CLA_FEATURE_DIVISION},
    {CLA_OP_REMAINDER, CLA_FEATURE_DIVISION},
    {CLA_OP_MIN, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MAX, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MUL_HI, CLA_FEATURE_BUILT_IN},
    {CLA_OP_NONE, 0},
};

static const Choice for_reals[] = {
    {CLA_OP_ADD, 0},
    {CLA_OP_SUBTRACT, 0},
    {CLA_OP_MULTIPLY, 0},
    {CLA_OP_NEGATE, 0},
    {CLA_OP_NEGATE, 0},
    {CLA_OP_CHOOSE, 0},
    {CLA_OP_FABS, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MIN, CLA_FEATURE_BUILT_IN},
    {CLA_OP_MAX, CLA_FEATURE_BUILT_IN},
    {CLA_OP_NONE, 0},
};

ClaNode *cla_write_variable(gint64 number)
{
    return cla_node_new(CLA_NODE_VARIABLE, CLA_TYPE_UINT, number, NULL);
}

ClaNode *cla_write_binary(ClaOperation operation, ClaNode *a, ClaNode *b)
{
    return cla_node_new_operation(operation, a->type, a, b);
}

ClaNode *cla_write_with_literal(ClaOperation operation, ClaNode *a, gint64 b)
{
    return cla_write_binary(operation, a, cla_node_new_literal(a->type, b));
}

ClaNode *cla_write_query(ClaQuery query, guint dimension)
{
    return cla_node_new(CLA_NODE_QUERY, CLA_TYPE_UINT, query,
                        cla_node_new_literal(CLA_TYPE_UINT, dimension), NULL);
}

ClaNode *cla_write_lid(ClaWriter *writer)
{
    if (!writer->in_kernel || (writer->tree->dimensions == 1 && cla_writer_chance(writer, 30)))
        return cla_write_query(CLA_QUERY_LOCAL_ID, 0);
    return cla_write_variable(writer->lid);
}

ClaNode *cla_write_group_items(ClaWriter *writer)
{
    if (writer->tree->dimensions == 1 && cla_writer_chance(writer, 50))
        return cla_write_query(CLA_QUERY_LOCAL_SIZE, 0);
    return cla_node_new(CLA_NODE_GROUP_ITEMS, CLA_TYPE_UINT, 0, NULL);
}

ClaNode *cla_write_swizzle(ClaWriter *writer, ClaNode *vector, guint width)
{
    guint lane = cla_writer_draw(writer, vector->type.width);
    guint stride = cla_writer_chance(writer, 50) ? 1 : vector->type.width - 1;
    gint64 lanes = 0;

    for (guint i = 0; i < width; i++)
        lanes |= (gint64) ((lane + i * stride) % vector->type.width) << 4 * i;
    return cla_node_new(CLA_NODE_SWIZZLE, CLA_TYPE(vector->type.base, width), lanes, vector, NULL);
}

static ClaNode *change_base(ClaOperation operation, ClaNode *node, ClaBase base)
{
    if (node->type.base == base)
        return node;
    return cla_node_new_operation(operation, CLA_TYPE(base, node->type.width), node, NULL);
}

/* A value that a signed type cannot hold would convert as the compiler sees fit. */
static ClaNode *convert(ClaNode *node, ClaBase base)
{
    if (node->type.base == base)
        return node;
    if (node->type.base == CLA_BASE_FLOAT)
        return convert(change_base(CLA_OP_CONVERT, node, CLA_BASE_INT), base);
    if (base == CLA_BASE_FLOAT)
        return change_base(CLA_OP_CONVERT,
                           cla_write_with_literal(CLA_OP_AND, convert(node, CLA_BASE_UINT), 255),
                           base);
    if (cla_base_is_unsigned(base) || cla_base_bits(node->type.base) < cla_base_bits(base))
        return change_base(CLA_OP_CONVERT, node, base);
    return change_base(CLA_OP_REINTERPRET,
                       convert(node, cla_base_integer(cla_base_bits(base), TRUE)), base);
}

ClaNode *cla_write_adapted(ClaWriter *writer, ClaNode *node, ClaType type)
{
    if (node->type.width > 1 && (node->type.width != type.width || cla_writer_chance(writer, 30)))
        node = cla_write_swizzle(writer, node, type.width);
    node = convert(node, type.base);
    return node->type.width == type.width ? node : cla_node_new(CLA_NODE_LIST, type, 0, node, NULL);
}

static ClaNode *write_literal(ClaWriter *writer, ClaType type)
{
    guint bits = cla_base_bits(type.base);

    if (type.base == CLA_BASE_FLOAT || cla_writer_chance(writer, 80))
        return cla_node_new_literal(type, cla_writer_draw(writer, 10));

    guint64 power = (guint64) 1 << cla_writer_draw(writer, bits);
    const guint64 values[] = {power, power - 1, ~power, power * 0x9E3779B97F4A7C15};
    return cla_node_new_literal(
        type, cla_base_wrap(type.base, values[cla_writer_draw(writer, G_N_ELEMENTS(values))]));
}

ClaNode *cla_write_unknown(ClaWriter *writer, int depth)
{
    ClaNode *node = cla_write_expression(writer, CLA_TYPE_UINT, depth);

    if (node->kind == CLA_NODE_LITERAL)
        cla_node_become(node, cla_write_unknown(writer, depth));
    return node;
}

/* A uint below @limit. */
static ClaNode *write_below(ClaWriter *writer, ClaNode *limit, int depth)
{
    return cla_write_binary(CLA_OP_REMAINDER, cla_write_unknown(writer, depth), limit);
}

static ClaNode *write_neighbour(ClaWriter *writer, int depth)
{
    ClaNode *items = cla_write_group_items(writer);

    if (writer->uniform || cla_writer_chance(writer, 40))
        return write_below(writer, items, depth);

    ClaNode *lid = cla_write_lid(writer);
    ClaNode *further = cla_write_with_literal(CLA_OP_ADD, lid, 1 + cla_writer_draw(writer, 5));
    return cla_write_binary(CLA_OP_REMAINDER, further, items);
}

static ClaNode *write_index(ClaWriter *writer, ClaType array, gboolean any, int depth)
{
    if (array.space == CLA_SPACE_PRIVATE)
        return cla_writer_chance(writer, 35)
                   ? cla_node_new_literal(CLA_TYPE_UINT, cla_writer_draw(writer, array.length))
                   : write_below(writer, cla_node_new_literal(CLA_TYPE_UINT, array.length), depth);
    if (array.space == CLA_SPACE_LOCAL)
        return any ? write_neighbour(writer, depth) : cla_write_lid(writer);
    if (array.space == CLA_SPACE_GLOBAL && any)
        return cla_write_binary(CLA_OP_ADD,
                                cla_write_binary(CLA_OP_SUBTRACT, cla_write_variable(writer->gid),
                                                 cla_write_variable(writer->lid)),
                                write_neighbour(writer, depth));
    if (array.space != CLA_SPACE_GLOBAL && (writer->uniform || cla_writer_chance(writer, 40)))
        return write_below(writer, cla_node_new(CLA_NODE_RANGE_ITEMS, CLA_TYPE_UINT, 0, NULL),
                           depth);
    return cla_write_variable(writer->gid);
}

/* The element of @node if that is an array, or what it points to. */
static ClaNode *write_element(ClaWriter *writer, ClaNode *node, gboolean any, int depth)
{
    ClaType element = cla_type_element(node->type);

    if (node->type.pointer)
        return cla_node_new(CLA_NODE_DEREFERENCE, element, 0, node, NULL);
    if (node->type.length == 0)
        return node;
    return cla_node_new(CLA_NODE_INDEX, element, 0, node,
                        write_index(writer, node->type, any, depth), NULL);
}

static ClaNode *write_whole(const ClaSymbol *symbol)
{
    return cla_node_new(CLA_NODE_VARIABLE, symbol->type, symbol->number, NULL);
}

ClaNode *cla_write_element(const ClaSymbol *array, ClaNode *index)
{
    return cla_node_new(CLA_NODE_INDEX, cla_type_element(array->type), 0, write_whole(array), index,
                        NULL);
}

static ClaNode *write_place(ClaWriter *writer, const ClaSymbol *symbol, gboolean only_read,
                            int depth)
{
    gboolean any = only_read && symbol->exchanged && writer->reading;
    ClaNode *node = write_element(writer, write_whole(symbol), any, depth);

    if (cla_type_is_number(node->type))
        return node;

    const ClaNode *members = cla_tree_members(writer->tree, node->type.base);
    const ClaNode *member =
        cla_node_child(members, cla_writer_draw(writer, members->children->len));
    return write_element(writer,
                         cla_node_new(CLA_NODE_MEMBER, member->type, member->number, node, NULL),
                         FALSE, depth);
}

ClaNode *cla_write_place(ClaWriter *writer, const ClaSymbol *symbol, gboolean only_read)
{
    return write_place(writer, symbol, only_read, 0);
}

gboolean cla_symbol_is_writable(const ClaWriter *writer, const ClaSymbol *symbol)
{
    return !symbol->fixed && !(symbol->exchanged && writer->reading);
}

/* Members are left out, since a pointer into a union would break the rules on aliasing. */
static gboolean is_target(const ClaWriter *writer, const ClaSymbol *symbol, ClaType pointer)
{
    return cla_symbol_is_writable(writer, symbol) && !symbol->uniform && !symbol->type.pointer &&
           symbol->type.space == pointer.space &&
           !(symbol->exchanged && pointer.space == CLA_SPACE_GLOBAL) &&
           cla_type_equal(cla_type_element(symbol->type), cla_type_element(pointer));
}

ClaNode *cla_write_address(ClaWriter *writer, ClaType type)
{
    const ClaSymbol *symbol = cla_writer_draw_symbol(writer, is_target, type);

    if (!symbol)
        return NULL;
    return cla_node_new(CLA_NODE_ADDRESS, type, 0,
                        write_element(writer, write_whole(symbol), FALSE, 0), NULL);
}

/* What all work-items read at one index of an array that nobody writes is the same for all. */
static gboolean is_readable(const ClaWriter *writer, const ClaSymbol *symbol,
                            G_GNUC_UNUSED ClaType wanted)
{
    ClaSpace space = symbol->type.length > 0 ? symbol->type.space : CLA_SPACE_PRIVATE;

    return !writer->uniform || symbol->uniform || space > CLA_SPACE_GLOBAL ||
           (space == CLA_SPACE_LOCAL && writer->reading);
}

static gboolean is_exchanged(const ClaWriter *writer, const ClaSymbol *symbol, ClaType wanted)
{
    return symbol->exchanged && is_readable(writer, symbol, wanted);
}

static gboolean is_alike(const ClaWriter *writer, const ClaSymbol *symbol, ClaType wanted)
{
    return symbol->type.base == wanted.base && is_readable(writer, symbol, wanted);
}

static ClaNode *write_query(ClaWriter *writer, int depth)
{
    guint first = writer->uniform ? CLA_QUERY_GROUP_ID : 0;
    ClaQuery query = first + cla_writer_draw(writer, CLA_QUERIES - first);
    guint dimensions = cla_writer_chance(writer, 90) ? writer->tree->dimensions : 3;

    if (depth >= 0 && cla_writer_uses(writer, CLA_FEATURE_COMPUTED_DIMENSION, 70))
        return cla_node_new(CLA_NODE_QUERY, CLA_TYPE_UINT, query,
                            write_below(writer, cla_node_new_literal(CLA_TYPE_UINT, 3), depth - 1),
                            NULL);
    return cla_write_query(query, cla_writer_draw(writer, dimensions));
}

/* Indices have leaves of their own, until @depth is below 0. */
static ClaNode *write_leaf(ClaWriter *writer, ClaType type, int depth)
{
    const ClaSymbol *symbol = NULL;

    if (cla_writer_chance(writer, 15))
        return write_literal(writer, type);
    if (writer->reading && cla_writer_chance(writer, 40))
        symbol = cla_writer_draw_symbol(writer, is_exchanged, type);
    if (!symbol && cla_writer_chance(writer, 88))
        symbol = cla_writer_draw_symbol(
            writer, cla_writer_chance(writer, 40) ? is_alike : is_readable, type);
    if (!symbol || (depth < 0 && !cla_type_is_number(symbol->type)))
        return cla_write_adapted(writer, write_query(writer, depth), type);
    return cla_write_adapted(writer, write_place(writer, symbol, TRUE, depth - 1), type);
}

static ClaOperation draw_operation(ClaWriter *writer, ClaBase base)
{
    const Choice *choices = base == CLA_BASE_FLOAT       ? for_reals
                            : cla_base_is_unsigned(base) ? for_unsigned
                                                         : for_signed;
    guint count = 0;

    while (choices[count].operation != CLA_OP_NONE)
        count++;
    for (;;) {
        const Choice *choice = &choices[cla_writer_draw(writer, count)];

        if (!(choice->feature & ~writer->features) &&
            !(choice->operation == CLA_OP_MUL_HI && cla_base_bits(base) == 64))
            return choice->operation;
    }
}

/* Narrows the operand at @index, so that no signed integer overflows and nothing is divided by 0.
 */
static ClaNode *guard_operand(ClaOperation operation, guint index, ClaNode *operand)
{
    ClaBase base = operand->type.base;

    if (index == 1 && (operation == CLA_OP_DIVIDE || operation == CLA_OP_REMAINDER))
        return cla_write_with_literal(CLA_OP_OR, cla_write_with_literal(CLA_OP_AND, operand, 63),
                                      1);
    if (base == CLA_BASE_FLOAT || cla_base_is_unsigned(base))
        return operand;
    if (operation == CLA_OP_MULTIPLY)
        return cla_write_with_literal(CLA_OP_REMAINDER, operand,
                                      cla_base_bits(base) == 8 ? 11 : 181);
    if (operation == CLA_OP_ADD || operation == CLA_OP_SUBTRACT || operation == CLA_OP_NEGATE)
        return cla_write_with_literal(CLA_OP_SHIFT_RIGHT, operand, 1);
    return operand;
}

/* Of two numbers of @type. For vectors it gives integers as wide as theirs. */
static ClaNode *write_comparison(ClaWriter *writer, ClaType type, int depth)
{
    ClaType result = type.width == 1
                         ? CLA_TYPE_INT
                         : CLA_TYPE(cla_base_integer(cla_base_bits(type.base), FALSE), type.width);
    ClaOperation operation = cla_writer_chance(writer, 50) ? CLA_OP_LESS : CLA_OP_AT_LEAST;
    ClaNode *left = cla_write_expression(writer, type, depth);

    return cla_node_new_operation(operation, result, left,
                                  cla_write_expression(writer, type, depth));
}

ClaNode *cla_write_condition(ClaWriter *writer, int depth)
{
    ClaOperation operation = CLA_OP_LESS + cla_writer_draw(writer, CLA_OP_EITHER - CLA_OP_LESS + 1);
    ClaType type = CLA_TYPE(cla_writer_draw_type(writer).base, 1);
    ClaNode *left = NULL;

    if (operation >= CLA_OP_BOTH && depth > 0) {
        left = cla_write_condition(writer, depth - 1);
        return cla_write_binary(operation, left, cla_write_condition(writer, depth - 1));
    }
    if (operation >= CLA_OP_BOTH)
        return write_comparison(writer, cla_type_is_promoted(type) ? CLA_TYPE_UINT : type, 0);

    guint values = 2 + cla_writer_draw(writer, 3);
    guint least = operation < CLA_OP_EQUAL;

    if (!writer->uniform && cla_writer_chance(writer, 30))
        left = cla_write_lid(writer);
    else
        left = cla_write_with_literal(CLA_OP_REMAINDER, cla_write_unknown(writer, depth), values);
    return cla_node_new_operation(
        operation, CLA_TYPE_INT, left,
        cla_node_new_literal(CLA_TYPE_UINT, least + cla_writer_draw(writer, values - least)));
}

static ClaNode *write_operation(ClaWriter *writer, ClaType type, int depth)
{
    ClaOperation operation = draw_operation(writer, type.base);
    ClaNode *node = cla_node_new_operation(operation, type, NULL, NULL);

    if (operation == CLA_OP_CHOOSE)
        cla_node_add(node, type.width > 1 && cla_writer_chance(writer, 60)
                               ? write_comparison(writer, type, 0)
                               : cla_write_condition(writer, 0));
    for (guint i = node->children->len; i < cla_operations[operation].operands; i++)
        cla_node_add(node,
                     guard_operand(operation, i, cla_write_expression(writer, type, depth - 1)));
    if (type.base != CLA_BASE_FLOAT || operation > CLA_OP_MULTIPLY)
        return node;
    node = cla_write_with_literal(CLA_OP_CLAMP, node, -MAX_REAL);
    cla_node_add(node, cla_node_new_literal(type, MAX_REAL));
    return node;
}

static ClaNode *write_lanes(ClaWriter *writer, ClaType type)
{
    ClaNode *list = cla_node_new(CLA_NODE_LIST, type, 0, NULL);

    for (guint i = 0; i < type.width; i++)
        cla_node_add(list, write_leaf(writer, CLA_TYPE(type.base, 1), -1));
    return list;
}

ClaNode *cla_write_expression(ClaWriter *writer, ClaType type, int depth)
{
    if (depth <= 0 || cla_writer_chance(writer, 20))
        return write_leaf(writer, type, MIN(depth, 0));
    if (cla_type_is_promoted(type))
        return convert(cla_write_expression(writer, CLA_TYPE_UINT, depth), type.base);
    if (type.width > 1 && cla_writer_chance(writer, 20))
        return write_lanes(writer, type);
    return write_operation(writer, type, depth);
}

ClaNode *cla_write_initialiser(ClaWriter *writer, ClaType type)
{
    if (cla_type_is_number(type))
        return type.width > 1 ? write_lanes(writer, type) : cla_write_expression(writer, type, 1);

    const ClaNode *members = type.length > 0 ? NULL : cla_tree_members(writer->tree, type.base);
    guint count = !members ? type.length : type.base == CLA_BASE_UNION ? 1 : members->children->len;
    ClaNode *list = cla_node_new(CLA_NODE_LIST, type, 0, NULL);

    for (guint i = 0; i < count; i++) {
        ClaType part = members ? cla_node_child(members, i)->type : cla_type_element(type);

        cla_node_add(list, cla_type_is_number(part) ? write_leaf(writer, part, -1)
                                                    : cla_write_initialiser(writer, part));
    }
    return list;
}
