#include "generator/generate.h"

#include "generator/evaluate.h"
#include "generator/expression-writer.h"
#include "generator/print-code.h"
#include "generator/statement-writer.h"

#define MAX_FUNCTION_TURNS 24
#define MAX_FUNCTION_BARRIERS 2
#define MAX_BARRIERS 10

/* Few enough for a loop by groups to end within its turns. */
#define MAX_GROUPS 4

/* The first symbols of the kernel. */
enum {
    OUTPUT,
    INPUT,
};

static guint draw_group_items(ClaWriter *writer)
{
    static const guint odd[] = {3, 5, 6, 7, 9, 12, 15, 18, 21, 30};
    gboolean is_odd = (writer->features & CLA_FEATURE_ODD_GROUP) != 0;

    if (writer->features & CLA_FEATURE_LARGE_GROUP)
        return CLA_MAX_GROUP - (is_odd ? 1 + cla_writer_draw(writer, CLA_MODEST_GROUP - 1) : 0);
    return is_odd ? odd[cla_writer_draw(writer, G_N_ELEMENTS(odd))]
                  : 2U << cla_writer_draw(writer, g_bit_storage(CLA_MODEST_GROUP) - 1);
}

/* Deals the prime factors of @count out among the dimensions. */
static void spread(ClaWriter *writer, guint count, guint *sizes)
{
    sizes[0] = sizes[1] = sizes[2] = 1;
    for (guint factor = 2; count > 1; factor++)
        for (; count % factor == 0; count /= factor)
            sizes[cla_writer_draw(writer, writer->tree->dimensions)] *= factor;
}

static void draw_range(ClaWriter *writer)
{
    ClaTree *tree = writer->tree;

    tree->dimensions =
        writer->features & CLA_FEATURE_DIMENSIONS ? 2 + cla_writer_draw(writer, 2) : 1;
    spread(writer, draw_group_items(writer), tree->local);
    spread(writer, 1 + cla_writer_draw(writer, MAX_GROUPS), tree->groups);
    for (guint i = 0; i < tree->dimensions && writer->features & CLA_FEATURE_OFFSET; i++)
        tree->offset[i] = 1 + cla_writer_draw(writer, 40);
}

static ClaType make_array(ClaType element, guint length, ClaSpace space)
{
    return (ClaType){element.base, element.width, length, FALSE, space};
}

/* All members of the union have eight bytes. */
static ClaType draw_view(ClaWriter *writer)
{
    guint bits = 8 << cla_writer_draw(writer, 3);
    ClaBase base = cla_base_integer(bits, cla_writer_chance(writer, 70));

    if (cla_writer_uses(writer, CLA_FEATURE_LONG, 40))
        return CLA_TYPE(CLA_BASE_ULONG, 1);
    if (cla_writer_uses(writer, CLA_FEATURE_VECTOR, 50))
        return CLA_TYPE(base, 64 / bits);
    return make_array(CLA_TYPE(base, 1), 64 / bits, CLA_SPACE_PRIVATE);
}

static ClaType draw_member(ClaWriter *writer)
{
    ClaType type = cla_writer_draw_type(writer);

    type.length = cla_writer_chance(writer, 25) ? 2 + cla_writer_draw(writer, 2) : 0;
    return type;
}

static void add_record(ClaWriter *writer, ClaBase base)
{
    ClaNode *members = cla_node_new_block();

    for (guint left = 2 + cla_writer_draw(writer, 3); left > 0; left--)
        cla_node_add(members, cla_writer_name(writer, CLA_NODE_DECLARE,
                                              base == CLA_BASE_UNION ? draw_view(writer)
                                                                     : draw_member(writer),
                                              "m", NULL));
    cla_node_add(writer->tree->root,
                 cla_node_new(CLA_NODE_RECORD, CLA_TYPE(base, 1), 0, members, NULL));
}

/* The function is added to the tree at once, with empty blocks. */
static ClaNode *begin_function(ClaWriter *writer, ClaType result, const char *name)
{
    ClaNode *function =
        cla_writer_name(writer, CLA_NODE_FUNCTION, result, name, cla_node_new_block());

    cla_node_add(function, cla_node_new_block());
    cla_node_add(writer->tree->root, function);
    g_array_set_size(writer->symbols, 0);
    return function;
}

/* A number of @type that depends on all variables that can have changed. */
static ClaNode *write_checksum(ClaWriter *writer, ClaType type)
{
    ClaNode *checksum = NULL;
    gint64 factor = 1;

    for (guint i = 0; i < writer->symbols->len; i++) {
        const ClaSymbol *symbol = &g_array_index(writer->symbols, ClaSymbol, i);
        guint parts =
            symbol->type.width > 1 || (cla_type_is_aggregate(symbol->type) && !symbol->exchanged)
                ? 2
                : 1;

        if (symbol->fixed || (symbol->type.space == CLA_SPACE_GLOBAL && !symbol->exchanged))
            continue;
        for (; parts > 0; parts--, factor += 2) {
            ClaNode *term =
                cla_write_adapted(writer, cla_write_place(writer, symbol, TRUE), CLA_TYPE_UINT);

            checksum = checksum
                           ? cla_write_binary(CLA_OP_ADD, checksum,
                                              cla_write_with_literal(CLA_OP_MULTIPLY, term, factor))
                           : term;
        }
    }
    return cla_write_adapted(writer, checksum, type);
}

static void add_parameters(ClaWriter *writer, ClaNode *parameters, gboolean has_barriers)
{
    ClaType pointer = CLA_TYPE_UINT;

    if (has_barriers)
        cla_writer_declare(writer, parameters, "same",
                           (ClaSymbol){.type = CLA_TYPE_UINT, .uniform = TRUE}, NULL);
    for (guint left = 1 + cla_writer_draw(writer, 2); left > 0; left--)
        cla_writer_declare(writer, parameters, "a",
                           (ClaSymbol){.type = cla_writer_draw_type(writer)}, NULL);
    if (cla_writer_uses(writer, CLA_FEATURE_STRUCT, 50))
        cla_writer_declare(writer, parameters, "s",
                           (ClaSymbol){.type = CLA_TYPE(CLA_BASE_STRUCT, 1)}, NULL);
    if (!(writer->features & CLA_FEATURE_POINTER))
        return;
    pointer.pointer = TRUE;
    if (cla_writer_uses(writer, CLA_FEATURE_STRUCT, 50))
        pointer.base = CLA_BASE_STRUCT;
    else if (cla_writer_chance(writer, 30))
        pointer.space = CLA_SPACE_GLOBAL;
    cla_writer_declare(writer, parameters, "p", (ClaSymbol){.type = pointer}, NULL);
}

static void add_helper(ClaWriter *writer)
{
    ClaType result = cla_writer_draw_type(writer);
    ClaNode *function = begin_function(writer, result, "helper");
    ClaCallee callee = {function, .has_barriers = cla_writer_uses(writer, CLA_FEATURE_BARRIER, 50)};

    add_parameters(writer, cla_node_child(function, 0), callee.has_barriers);
    writer->statements_left = 2 + (int) cla_writer_draw(writer, 5);
    writer->turns_left = MAX_FUNCTION_TURNS;
    writer->barriers_left = MAX_FUNCTION_BARRIERS;
    cla_write_body(writer, cla_node_child(function, 1), result, callee.has_barriers);
    cla_node_add(cla_node_child(function, 1),
                 cla_node_new(CLA_NODE_RETURN, result, 0, write_checksum(writer, result), NULL));
    callee.turns = MAX_FUNCTION_TURNS - writer->turns_left;
    callee.barriers = MAX_FUNCTION_BARRIERS - writer->barriers_left;
    g_array_append_val(writer->callees, callee);
}

static void add_buffer(ClaWriter *writer, ClaNode *parameters, const char *name, ClaBase base,
                       ClaSpace space)
{
    cla_writer_declare(writer, parameters, name,
                       (ClaSymbol){.type = make_array(CLA_TYPE(base, 1), CLA_LENGTH_ITEMS, space),
                                   .fixed = space != CLA_SPACE_GLOBAL,
                                   .exchanged = g_str_equal(name, "board")},
                       NULL);
}

static void add_arguments(ClaWriter *writer, ClaNode *parameters)
{
    add_buffer(writer, parameters, "out", CLA_BASE_UINT, CLA_SPACE_GLOBAL);
    add_buffer(writer, parameters, "in", CLA_BASE_UINT,
               cla_writer_chance(writer, 85) ? CLA_SPACE_INPUT : CLA_SPACE_CONSTANT);
    if (writer->features & CLA_FEATURE_REAL) {
        add_buffer(writer, parameters, "out", CLA_BASE_FLOAT, CLA_SPACE_GLOBAL);
        add_buffer(writer, parameters, "in", CLA_BASE_FLOAT, CLA_SPACE_INPUT);
    }
    if (writer->features & CLA_FEATURE_GLOBAL_EXCHANGE)
        add_buffer(writer, parameters, "board", CLA_BASE_UINT, CLA_SPACE_GLOBAL);
    cla_writer_declare(writer, parameters, "n",
                       (ClaSymbol){.type = CLA_TYPE_UINT, .uniform = TRUE, .fixed = TRUE}, NULL);
}

/* The number that counts through @id, from the first dimension on, where each has @size. */
static ClaNode *write_linear(const ClaTree *tree, ClaQuery id, ClaQuery size)
{
    ClaNode *node = cla_write_query(id, tree->dimensions - 1);

    for (guint i = tree->dimensions - 1; i-- > 0;)
        node = cla_write_binary(CLA_OP_ADD,
                                cla_write_binary(CLA_OP_MULTIPLY, node, cla_write_query(size, i)),
                                cla_write_query(id, i));
    return node;
}

/* The work-items of a group have consecutive numbers in the range. */
static ClaNode *write_gid(ClaWriter *writer)
{
    const ClaTree *tree = writer->tree;

    if (tree->dimensions > 1)
        return cla_write_binary(
            CLA_OP_ADD,
            cla_write_binary(CLA_OP_MULTIPLY,
                             write_linear(tree, CLA_QUERY_GROUP_ID, CLA_QUERY_GROUPS),
                             cla_write_group_items(writer)),
            cla_write_variable(writer->lid));
    if (tree->offset[0] == 0)
        return cla_write_query(CLA_QUERY_GLOBAL_ID, 0);
    return cla_write_binary(CLA_OP_SUBTRACT, cla_write_query(CLA_QUERY_GLOBAL_ID, 0),
                            cla_write_query(CLA_QUERY_OFFSET, 0));
}

static void add_tile(ClaWriter *writer, ClaNode *body)
{
    ClaType element = cla_writer_draw_type(writer);
    ClaType type = make_array(cla_type_is_promoted(element) ? CLA_TYPE_UINT : element,
                              CLA_LENGTH_ITEMS, CLA_SPACE_LOCAL);

    cla_writer_declare(writer, body, "tile", (ClaSymbol){.type = type, .exchanged = TRUE}, NULL);
}

/* Each work-item gives its element of @array a value of its own. */
static void fill(ClaWriter *writer, ClaNode *body, const ClaSymbol *array)
{
    ClaNode *place = cla_write_place(writer, array, FALSE);
    const ClaSymbol *in = &g_array_index(writer->symbols, ClaSymbol, INPUT);
    ClaNode *input = cla_write_element(in, cla_write_variable(writer->gid));
    ClaNode *value = cla_write_binary(CLA_OP_ADD, input, cla_write_variable(writer->gid));

    cla_node_add(body, cla_write_assignment(CLA_OP_NONE, place,
                                            cla_write_adapted(writer, value, place->type)));
}

static void add_variables(ClaWriter *writer, ClaNode *body)
{
    static const guint lengths[] = {2, 3, 4, 5, 9};
    ClaSymbol id = {.type = CLA_TYPE_UINT, .fixed = TRUE};

    writer->lid =
        cla_writer_declare(writer, body, "lid", id,
                           write_linear(writer->tree, CLA_QUERY_LOCAL_ID, CLA_QUERY_LOCAL_SIZE));
    writer->gid = cla_writer_declare(writer, body, "gid", id, write_gid(writer));
    cla_write_declaration(writer, body, CLA_TYPE_UINT);
    for (guint left = 1 + cla_writer_draw(writer, 2); left > 0; left--)
        cla_write_declaration(writer, body, cla_writer_draw_type(writer));
    if (writer->features & CLA_FEATURE_ARRAY) {
        guint length = lengths[cla_writer_draw(writer, G_N_ELEMENTS(lengths))];

        cla_write_declaration(writer, body,
                              make_array(cla_writer_draw_type(writer), length, CLA_SPACE_PRIVATE));
    }
    for (ClaBase base = CLA_BASE_STRUCT; base <= CLA_BASE_UNION; base++)
        if (cla_tree_members(writer->tree, base))
            cla_write_declaration(writer, body, CLA_TYPE(base, 1));
    if (writer->features & CLA_FEATURE_LOCAL_MEMORY)
        add_tile(writer, body);
    for (guint i = 0; i < writer->symbols->len; i++)
        if (g_array_index(writer->symbols, ClaSymbol, i).exchanged)
            fill(writer, body, &g_array_index(writer->symbols, ClaSymbol, i));
}

static void add_kernel(ClaWriter *writer)
{
    ClaNode *kernel = begin_function(writer, CLA_TYPE_VOID, CLA_GENERATED_KERNEL_NAME);
    ClaNode *body = cla_node_child(kernel, 1);

    writer->in_kernel = TRUE;
    writer->statements_left =
        10 + (int) cla_writer_draw(writer, cla_writer_chance(writer, 50) ? 20 : 60);
    writer->turns_left = CLA_MAX_TURNS;
    writer->barriers_left = MAX_BARRIERS;
    add_arguments(writer, cla_node_child(kernel, 0));
    add_variables(writer, body);
    cla_write_body(writer, body, CLA_TYPE_VOID, TRUE);

    ClaNode *out =
        cla_write_place(writer, &g_array_index(writer->symbols, ClaSymbol, OUTPUT), FALSE);
    cla_node_add(body,
                 cla_write_assignment(CLA_OP_ADD, out, write_checksum(writer, CLA_TYPE_UINT)));
}

static ClaTree *generate(GRand *random, guint features)
{
    g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(ClaSymbol));
    g_autoptr(GArray) callees = g_array_new(FALSE, FALSE, sizeof(ClaCallee));
    ClaWriter writer = {random, features, g_new0(ClaTree, 1), symbols, .callees = callees};

    writer.tree->root = cla_node_new_block();
    writer.tree->inputs = 1 + cla_writer_draw(&writer, G_MAXINT32);
    draw_range(&writer);
    if (features & CLA_FEATURE_STRUCT)
        add_record(&writer, CLA_BASE_STRUCT);
    if (features & CLA_FEATURE_UNION)
        add_record(&writer, CLA_BASE_UNION);
    for (guint left = features & CLA_FEATURE_CALL ? 1 + cla_writer_draw(&writer, 2) : 0; left > 0;
         left--)
        add_helper(&writer);
    add_kernel(&writer);
    return writer.tree;
}

ClaTree *cla_generate_kernel(guint32 seed, guint32 number)
{
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, number}, 2);

    return generate(random, cla_features_draw(random));
}

ClaTree *cla_generate_kernel_with(guint32 seed, guint features)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    return generate(random, features);
}
