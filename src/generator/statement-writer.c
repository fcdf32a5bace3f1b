#include "generator/statement-writer.h"

#include "generator/expression-writer.h"

#define MAX_DEPTH 4

/* The most turns of a loop that doubles its counter up to the size of a group, and of any other. */
#define DOUBLING_TURNS 6
#define USUAL_TURNS 4

/* Where the next statement stands. */
typedef struct {
    ClaNode *block;
    gboolean together; /* all work-items of the group come here, or none */
    guint jumps;       /* the ClaFeatures of those that may be made from here */
    gint64 label;
    ClaType result; /* of the function */
    guint runs;     /* how often it is run, at most */
    guint depth;
} Site;

static ClaNode *write_block(ClaWriter *writer, Site site, ClaNode *block, guint closing_jump);

/* Work-items that jumped from here would miss the barriers that the others go on to. */
static void separate(Site *site)
{
    site->jumps = site->together ? 0 : site->jumps;
    site->together = FALSE;
}

/* After the last barrier, some work-items may take the @jump to the block's end and others not. */
static void allow_jump(Site *site, guint jump)
{
    separate(site);
    site->jumps |= jump;
}

static gboolean spend_turns(ClaWriter *writer, const Site *site, guint turns)
{
    if (site->runs * turns > writer->turns_left)
        return FALSE;
    writer->turns_left -= site->runs * turns;
    return TRUE;
}

/* Those at the top level of the kernel cost less. */
static gboolean spend_barriers(ClaWriter *writer, const Site *site, int count)
{
    int cost = count * (writer->in_kernel && site->depth == 0 ? 1 : 2);

    if (cost > writer->barriers_left)
        return FALSE;
    writer->barriers_left -= cost;
    return TRUE;
}

static ClaNode *write_uint(ClaWriter *writer, gboolean uniform, int depth)
{
    writer->uniform = uniform;

    ClaNode *node = cla_write_unknown(writer, depth);
    writer->uniform = FALSE;
    return node;
}

/* Separates the work-items at @site if they may disagree on the result. */
static ClaNode *write_condition(ClaWriter *writer, Site *site)
{
    writer->uniform =
        !cla_writer_uses(writer, CLA_FEATURE_DIVERGENT_BRANCH, site->together ? 50 : 85);
    if (!writer->uniform)
        separate(site);

    ClaNode *node = cla_write_condition(writer, 1);
    writer->uniform = FALSE;
    return node;
}

ClaNode *cla_write_assignment(ClaOperation operation, ClaNode *place, ClaNode *value)
{
    ClaNode *node = cla_node_new(CLA_NODE_ASSIGN, CLA_TYPE_VOID, 0, place, value, NULL);

    node->operation = operation;
    return node;
}

void cla_write_declaration(ClaWriter *writer, ClaNode *block, ClaType type)
{
    const char *stem = type.length > 0                ? "array"
                       : type.base == CLA_BASE_STRUCT ? "s"
                       : type.base == CLA_BASE_UNION  ? "u"
                       : type.width > 1               ? "v"
                                                      : "x";

    cla_writer_declare(writer, block, stem, (ClaSymbol){.type = type},
                       cla_write_initialiser(writer, type));
}

static gboolean add_variable(ClaWriter *writer, Site *site)
{
    if (site->together && cla_writer_chance(writer, 30))
        cla_writer_declare(writer, site->block, "same",
                           (ClaSymbol){.type = CLA_TYPE_UINT, .uniform = TRUE},
                           write_uint(writer, TRUE, 1));
    else
        cla_write_declaration(writer, site->block, cla_writer_draw_type(writer));
    return TRUE;
}

static gboolean is_varying(const ClaWriter *writer, const ClaSymbol *symbol,
                           G_GNUC_UNUSED ClaType wanted)
{
    return cla_symbol_is_writable(writer, symbol) && !symbol->uniform;
}

static gboolean is_uniform(const ClaWriter *writer, const ClaSymbol *symbol,
                           G_GNUC_UNUSED ClaType wanted)
{
    return cla_symbol_is_writable(writer, symbol) && symbol->uniform;
}

static gboolean has_type(const ClaWriter *writer, const ClaSymbol *symbol, ClaType wanted)
{
    return is_varying(writer, symbol, wanted) && cla_type_equal(symbol->type, wanted);
}

static gboolean is_tile(G_GNUC_UNUSED const ClaWriter *writer, const ClaSymbol *symbol,
                        G_GNUC_UNUSED ClaType wanted)
{
    return symbol->type.space == CLA_SPACE_LOCAL && !symbol->type.pointer;
}

static gboolean add_pointer(ClaWriter *writer, Site *site)
{
    const ClaSymbol *target = cla_writer_draw_symbol(writer, is_varying, CLA_TYPE_VOID);

    if (!target)
        return FALSE;

    ClaType type = {target->type.base, target->type.width, 0, TRUE, target->type.space};
    ClaNode *address = cla_write_address(writer, type);
    if (!address)
        return FALSE;
    if (cla_writer_chance(writer, 50)) {
        address =
            cla_node_new_operation(CLA_OP_CHOOSE, type, cla_write_condition(writer, 0), address);
        cla_node_add(address, cla_write_address(writer, type));
    }
    cla_writer_declare(writer, site->block, "p",
                       (ClaSymbol){.type = type, .exchanged = type.space == CLA_SPACE_LOCAL},
                       address);
    return TRUE;
}

static ClaOperation draw_assignment(ClaWriter *writer, ClaType type)
{
    static const ClaOperation wrapping[] = {CLA_OP_ADD, CLA_OP_ADD, CLA_OP_SUBTRACT, CLA_OP_XOR};

    if (type.base == CLA_BASE_FLOAT || cla_type_is_promoted(type) || cla_writer_chance(writer, 30))
        return CLA_OP_NONE;
    if (!cla_base_is_unsigned(type.base))
        return CLA_OP_XOR;
    return wrapping[cla_writer_draw(writer, G_N_ELEMENTS(wrapping))];
}

static gboolean add_assignment(ClaWriter *writer, Site *site)
{
    gboolean uniform = site->together && cla_writer_chance(writer, 15);
    const ClaSymbol *symbol =
        cla_writer_draw_symbol(writer, uniform ? is_uniform : is_varying, CLA_TYPE_VOID);

    if (!symbol)
        return FALSE;

    ClaNode *place = cla_write_place(writer, symbol, FALSE);
    if (place->type.width > 1 && cla_writer_chance(writer, 40))
        place = cla_write_swizzle(writer, place, 1 + cla_writer_draw(writer, 2));

    ClaOperation operation = draw_assignment(writer, place->type);
    writer->uniform = uniform;
    cla_node_add(site->block, cla_write_assignment(operation, place,
                                                   cla_write_expression(writer, place->type, 2)));
    writer->uniform = FALSE;
    return TRUE;
}

/* A variable of @type as a whole; or NULL. */
static ClaNode *write_whole(ClaWriter *writer, ClaType type)
{
    const ClaSymbol *symbol = cla_writer_draw_symbol(writer, has_type, type);

    return symbol ? cla_node_new(CLA_NODE_VARIABLE, type, symbol->number, NULL) : NULL;
}

static gboolean add_copy(ClaWriter *writer, Site *site)
{
    ClaType type = CLA_TYPE(CLA_BASE_STRUCT, 1);
    g_autoptr(ClaNode) from = write_whole(writer, type);
    g_autoptr(ClaNode) to = write_whole(writer, type);

    if (!from)
        return FALSE;
    if (from->number == to->number)
        cla_writer_declare(writer, site->block, "s", (ClaSymbol){.type = type},
                           cla_node_copy(from));
    else
        cla_node_add(site->block,
                     cla_write_assignment(CLA_OP_NONE, cla_node_copy(to), cla_node_copy(from)));
    return TRUE;
}

static ClaNode *write_argument(ClaWriter *writer, ClaType type, gboolean uniform)
{
    if (uniform)
        return write_uint(writer, TRUE, 1);
    if (type.pointer)
        return cla_write_address(writer, type);
    return cla_type_is_number(type) ? cla_write_expression(writer, type, 1)
                                    : write_whole(writer, type);
}

static gboolean add_call(ClaWriter *writer, Site *site)
{
    if (writer->callees->len == 0)
        return FALSE;

    const ClaCallee *callee =
        &g_array_index(writer->callees, ClaCallee, cla_writer_draw(writer, writer->callees->len));
    const ClaNode *parameters = cla_node_child(callee->function, 0);
    ClaType type = callee->function->type;
    g_autoptr(ClaNode) call = cla_node_new(CLA_NODE_CALL, type, callee->function->number, NULL);

    for (guint i = 0; i < parameters->children->len; i++) {
        ClaNode *argument = write_argument(writer, cla_node_child(parameters, i)->type,
                                           callee->has_barriers && i == 0);

        if (!argument)
            return FALSE;
        cla_node_add(call, argument);
    }
    if ((callee->has_barriers && !site->together) ||
        !spend_barriers(writer, site, callee->barriers) ||
        !spend_turns(writer, site, callee->turns))
        return FALSE;
    cla_writer_declare(writer, site->block, "x", (ClaSymbol){.type = type}, g_steal_pointer(&call));
    return TRUE;
}

static ClaNode *write_barrier(ClaWriter *writer)
{
    gint64 fences = writer->features & CLA_FEATURE_LOCAL_MEMORY ? CLA_FENCE(CLA_SPACE_LOCAL) : 0;

    if (writer->features & CLA_FEATURE_GLOBAL_EXCHANGE || cla_writer_chance(writer, 20))
        fences |= CLA_FENCE(CLA_SPACE_GLOBAL);
    return cla_node_new(CLA_NODE_BARRIER, CLA_TYPE_VOID,
                        fences ? fences : CLA_FENCE(CLA_SPACE_LOCAL), NULL);
}

/* A jump would take the new phase to code that was written for the old. */
static void change_phase(ClaWriter *writer, Site *site)
{
    writer->reading = !writer->reading;
    site->jumps = 0;
}

static gboolean add_barrier(ClaWriter *writer, Site *site)
{
    guint count = site->block->children->len;

    if (!site->together ||
        (count > 0 && cla_node_child(site->block, count - 1)->kind == CLA_NODE_BARRIER) ||
        !spend_barriers(writer, site, 1))
        return FALSE;
    cla_node_add(site->block, write_barrier(writer));
    if (writer->in_kernel &&
        cla_writer_uses(writer, CLA_FEATURE_LOCAL_MEMORY | CLA_FEATURE_GLOBAL_EXCHANGE, 80))
        change_phase(writer, site);
    return TRUE;
}

static ClaNode *new_if(ClaNode *condition, ClaNode *then, ClaNode *otherwise)
{
    return cla_node_new(CLA_NODE_IF, CLA_TYPE_VOID, 0, condition, then,
                        otherwise ? otherwise : cla_node_new_block(), NULL);
}

/* It takes @statement, which may be NULL. */
static ClaNode *new_block_of(ClaNode *statement)
{
    return cla_node_new(CLA_NODE_BLOCK, CLA_TYPE_VOID, 0, statement, NULL);
}

static ClaNode *write_jump(ClaWriter *writer, const Site *site, guint jump)
{
    if (jump == CLA_FEATURE_RETURN)
        return cla_node_new(
            CLA_NODE_RETURN, site->result, 0,
            writer->in_kernel ? NULL : cla_write_expression(writer, site->result, 1), NULL);
    if (jump == CLA_FEATURE_GOTO)
        return cla_node_new(CLA_NODE_GOTO, CLA_TYPE_VOID, site->label, NULL);
    return cla_node_new(jump == CLA_FEATURE_BREAK ? CLA_NODE_BREAK : CLA_NODE_CONTINUE,
                        CLA_TYPE_VOID, 0, NULL);
}

static gboolean add_jump(ClaWriter *writer, Site *site)
{
    Site inner = *site;
    g_autoptr(ClaNode) condition = write_condition(writer, &inner);
    guint jump = CLA_FEATURE_BREAK << cla_writer_draw(writer, 4);

    /* A whole group that returns leaves the rest of the kernel untried. */
    if (!(jump & inner.jumps & writer->features) ||
        (jump == CLA_FEATURE_RETURN && inner.together && cla_writer_chance(writer, 85)))
        return FALSE;
    inner.block = cla_node_new_block();
    if (cla_writer_chance(writer, 40))
        add_assignment(writer, &inner);
    cla_node_add(inner.block, write_jump(writer, &inner, jump));
    cla_node_add(site->block, new_if(g_steal_pointer(&condition), inner.block, NULL));
    return TRUE;
}

static gboolean add_if(ClaWriter *writer, Site *site)
{
    Site inner = *site;
    ClaNode *condition = write_condition(writer, &inner);
    ClaNode *then = write_block(writer, inner, cla_node_new_block(), 0);
    ClaNode *otherwise =
        cla_writer_chance(writer, 35) ? write_block(writer, inner, cla_node_new_block(), 0) : NULL;

    cla_node_add(site->block, new_if(condition, then, otherwise));
    return TRUE;
}

static gboolean add_switch(ClaWriter *writer, Site *site)
{
    Site inner = *site;
    guint count = 2 + cla_writer_draw(writer, 3);
    gboolean uniform = !cla_writer_uses(writer, CLA_FEATURE_DIVERGENT_BRANCH, 60);
    ClaNode *value =
        cla_write_with_literal(CLA_OP_REMAINDER, write_uint(writer, uniform, 1), count + 1);
    ClaNode *cases = cla_node_new_block();

    if (!uniform)
        separate(&inner);
    inner.jumps &= ~CLA_FEATURE_BREAK;
    inner.depth++;
    for (guint i = 0; i < count; i++) {
        gboolean is_default = i + 1 == count && cla_writer_chance(writer, 60);
        ClaNode *block = write_block(writer, inner, cla_node_new_block(), 0);

        if (cla_writer_chance(writer, 70))
            cla_node_add(block, write_jump(writer, &inner, CLA_FEATURE_BREAK));
        cla_node_add(cases, cla_node_new(CLA_NODE_CASE, CLA_TYPE_VOID,
                                         is_default ? CLA_DEFAULT_CASE : (gint64) i, block, NULL));
    }
    cla_node_add(site->block, cla_node_new(CLA_NODE_SWITCH, CLA_TYPE_VOID, 0, value, cases, NULL));
    return TRUE;
}

static ClaNode *write_conditional_goto(ClaWriter *writer, Site site)
{
    writer->uniform = site.together;

    ClaNode *condition = cla_write_condition(writer, 1);
    writer->uniform = FALSE;
    return new_if(condition, new_block_of(write_jump(writer, &site, CLA_FEATURE_GOTO)), NULL);
}

static gboolean add_labelled(ClaWriter *writer, Site *site)
{
    ClaNode *node = cla_writer_name(writer, CLA_NODE_LABELLED, CLA_TYPE_VOID, "done", NULL);
    Site inner = *site;

    inner.label = node->number;
    inner.jumps |= CLA_FEATURE_GOTO;
    inner.block = cla_node_new_block();
    if (cla_writer_chance(writer, 50))
        allow_jump(&inner, CLA_FEATURE_GOTO);
    if (cla_writer_chance(writer, 60))
        cla_node_add(inner.block, write_conditional_goto(writer, inner));
    cla_node_add(node, write_block(writer, inner, inner.block, CLA_FEATURE_GOTO));
    cla_node_add(site->block, node);
    return TRUE;
}

/* How a loop counts. The loop takes the nodes. */
typedef struct {
    ClaNode *first;
    ClaNode *limit;
    ClaOperation operation;
    ClaNode *stride;
} Counting;

static ClaNode *new_uint(guint value)
{
    return cla_node_new_literal(CLA_TYPE_UINT, value);
}

static Counting count_by_doubling(ClaWriter *writer)
{
    return (Counting){new_uint(1), cla_write_group_items(writer), CLA_OP_SHIFT_LEFT, new_uint(1)};
}

/* The work-items of a group share out indices, of which there are as many as the range has items.
 */
static Counting count_by_groups(ClaWriter *writer)
{
    Counting counting = {cla_write_lid(writer),
                         cla_node_new(CLA_NODE_RANGE_ITEMS, CLA_TYPE_UINT, 0, NULL),
                         .operation = CLA_OP_ADD};

    counting.stride = cla_write_group_items(writer);
    if (cla_writer_chance(writer, 70))
        counting.limit =
            cla_write_binary(CLA_OP_REMAINDER, write_uint(writer, TRUE, 0), counting.limit);
    return counting;
}

static Counting count_by_one(ClaWriter *writer, gboolean uniform)
{
    Counting counting = {new_uint(0), NULL, CLA_OP_ADD, new_uint(1)};

    if (uniform && cla_writer_chance(writer, 40)) {
        counting.limit = new_uint(1 + cla_writer_draw(writer, USUAL_TURNS));
        return counting;
    }
    counting.limit =
        cla_write_with_literal(CLA_OP_AND, write_uint(writer, uniform, 0), USUAL_TURNS - 1);
    if (cla_writer_chance(writer, 50))
        counting.limit = cla_write_with_literal(CLA_OP_ADD, counting.limit, 1);
    return counting;
}

/* With an empty body. Its counter is the last symbol. */
static ClaNode *write_loop(ClaWriter *writer, Counting counting, gboolean uniform)
{
    ClaNode *start = cla_node_new_block();
    gint64 counter = cla_writer_declare(
        writer, start, "i", (ClaSymbol){.type = CLA_TYPE_UINT, .uniform = uniform, .fixed = TRUE},
        counting.first);

    return cla_node_new(CLA_NODE_LOOP, CLA_TYPE_VOID, 0, start,
                        cla_node_new_operation(CLA_OP_LESS, CLA_TYPE_INT,
                                               cla_write_variable(counter), counting.limit),
                        new_block_of(cla_write_assignment(
                            counting.operation, cla_write_variable(counter), counting.stride)),
                        cla_node_new_block(), NULL);
}

static void move_statement(ClaNode *from, ClaNode *to)
{
    cla_node_add(to, g_ptr_array_steal_index(from->children, 0));
}

static gboolean add_loop(ClaWriter *writer, Site *site)
{
    gboolean uniform =
        !cla_writer_uses(writer, CLA_FEATURE_DIVERGENT_LOOP, site->together ? 40 : 70);
    gboolean counts_by_one = cla_writer_chance(writer, uniform ? 85 : 70);
    guint turns = uniform && !counts_by_one ? DOUBLING_TURNS : USUAL_TURNS;
    Site inner = *site;

    if ((site->runs > 1 && !(writer->features & CLA_FEATURE_NESTED_LOOP)) ||
        !spend_turns(writer, site, turns))
        return FALSE;
    if (!uniform)
        separate(&inner);
    inner.runs *= turns;
    inner.jumps |= CLA_FEATURE_BREAK | CLA_FEATURE_CONTINUE;

    Counting counting = counts_by_one ? count_by_one(writer, uniform)
                        : uniform     ? count_by_doubling(writer)
                                      : count_by_groups(writer);
    ClaNode *loop = write_loop(writer, counting, inner.together);

    /* `while` and `do` count at the top of the body, where `continue` cannot skip it. */
    if (counts_by_one && cla_writer_chance(writer, 25)) {
        move_statement(cla_node_child(loop, CLA_LOOP_START), site->block);
        move_statement(cla_node_child(loop, CLA_LOOP_STEP), cla_node_child(loop, CLA_LOOP_BODY));
        loop->number = cla_writer_chance(writer, 50);
    }
    write_block(writer, inner, cla_node_child(loop, CLA_LOOP_BODY), CLA_FEATURE_CONTINUE);
    g_array_set_size(writer->symbols, writer->symbols->len - 1);
    cla_node_add(site->block, loop);
    return TRUE;
}

static ClaNode *write_partner(ClaWriter *writer, gint64 gap)
{
    return cla_write_binary(CLA_OP_ADD, cla_write_lid(writer), cla_write_variable(gap));
}

/* if (lid + gap < items && lid % (gap + gap) == 0) tile[lid] = max(tile[lid], tile[lid + gap]); */
static ClaNode *write_reduction_step(ClaWriter *writer, ClaSymbol tile, gint64 gap)
{
    gboolean sums = cla_base_is_unsigned(tile.type.base) && cla_writer_chance(writer, 50);
    ClaNode *partner = write_partner(writer, gap);
    ClaNode *exists =
        cla_node_new_operation(CLA_OP_LESS, CLA_TYPE_INT, partner, cla_write_group_items(writer));
    ClaNode *rest = cla_write_binary(
        CLA_OP_REMAINDER, cla_write_lid(writer),
        cla_write_binary(CLA_OP_ADD, cla_write_variable(gap), cla_write_variable(gap)));
    ClaNode *own = cla_write_element(&tile, cla_write_lid(writer));
    ClaNode *both = cla_write_binary(sums ? CLA_OP_ADD : CLA_OP_MAX, cla_node_copy(own),
                                     cla_write_element(&tile, write_partner(writer, gap)));

    return new_if(cla_write_binary(CLA_OP_BOTH, exists,
                                   cla_node_new_operation(CLA_OP_NOT, CLA_TYPE_INT, rest, NULL)),
                  new_block_of(cla_write_assignment(CLA_OP_NONE, own, both)), NULL);
}

/* The tree in local memory that so many real kernels have. */
static gboolean add_reduction(ClaWriter *writer, Site *site)
{
    const ClaSymbol *found = cla_writer_draw_symbol(writer, is_tile, CLA_TYPE_VOID);

    if (!found || !site->together || writer->reading || !spend_barriers(writer, site, 2) ||
        !spend_turns(writer, site, DOUBLING_TURNS))
        return FALSE;

    ClaSymbol tile = *found;
    ClaNode *loop = write_loop(writer, count_by_doubling(writer), TRUE);
    ClaNode *body = cla_node_child(loop, CLA_LOOP_BODY);
    gint64 gap = cla_node_child(cla_node_child(loop, CLA_LOOP_START), 0)->number;

    g_array_set_size(writer->symbols, writer->symbols->len - 1);
    cla_node_add(body, write_reduction_step(writer, tile, gap));
    cla_node_add(body, write_barrier(writer));
    cla_node_add(site->block, write_barrier(writer));
    cla_node_add(site->block, loop);
    change_phase(writer, site);
    return TRUE;
}

/* A function returns FALSE if its statement cannot stand at the site. */
static const struct {
    gboolean (*add)(ClaWriter *writer, Site *site);
    guint weight;
    guint features; /* all of which it needs */
    gboolean nests;
} statements[] = {
    {add_assignment, 30, 0, FALSE},
    {add_variable, 7, 0, FALSE},
    {add_jump, 100, 0, FALSE},
    {add_pointer, 10, CLA_FEATURE_POINTER, FALSE},
    {add_copy, 4, CLA_FEATURE_STRUCT, FALSE},
    {add_call, 14, CLA_FEATURE_CALL, FALSE},
    {add_barrier, 24, CLA_FEATURE_BARRIER, FALSE},
    {add_reduction, 4, CLA_FEATURE_BARRIER | CLA_FEATURE_LOOP, FALSE},
    {add_if, 15, CLA_FEATURE_BRANCH, TRUE},
    {add_switch, 8, CLA_FEATURE_SWITCH, TRUE},
    {add_labelled, 10, CLA_FEATURE_GOTO, TRUE},
    {add_loop, 18, CLA_FEATURE_LOOP, TRUE},
};

static void add_statement(ClaWriter *writer, Site *site)
{
    gboolean may_nest = site->depth < MAX_DEPTH && writer->statements_left > 1;

    writer->statements_left--;
    for (;;) {
        guint i = cla_writer_draw(writer, G_N_ELEMENTS(statements));

        if (!(statements[i].features & ~writer->features) && (may_nest || !statements[i].nests) &&
            cla_writer_chance(writer, statements[i].weight) && statements[i].add(writer, site))
            return;
    }
}

static void restore_phase(ClaWriter *writer, const Site *site, gboolean reading)
{
    if (writer->reading != reading)
        cla_node_add(site->block, write_barrier(writer));
    writer->reading = reading;
}

/* Adds to @block, and returns it. It ends in the phase that it began in. @closing_jump is the
 * ClaFeature of the jump that leads to its end, or 0. */
static ClaNode *write_block(ClaWriter *writer, Site site, ClaNode *block, guint closing_jump)
{
    guint symbols = writer->symbols->len;
    gboolean reading = writer->reading;
    guint count = 1 + cla_writer_draw(writer, MAX_DEPTH + 1 - MIN(site.depth, MAX_DEPTH));

    site.block = block;
    site.depth++;
    for (guint i = 0; i < count && (i == 0 || writer->statements_left > 0); i++) {
        if (cla_writer_uses(writer, closing_jump, 25)) {
            restore_phase(writer, &site, reading);
            allow_jump(&site, closing_jump);
        }
        add_statement(writer, &site);
    }
    restore_phase(writer, &site, reading);
    g_array_set_size(writer->symbols, symbols);
    return block;
}

void cla_write_body(ClaWriter *writer, ClaNode *body, ClaType result, gboolean together)
{
    Site site = {body, together, CLA_FEATURE_RETURN, .result = result, .runs = 1};
    int closing = cla_writer_uses(writer, CLA_FEATURE_RETURN, 70) ? writer->statements_left / 2 : 0;

    while (writer->statements_left > 0) {
        if (writer->statements_left <= closing)
            allow_jump(&site, CLA_FEATURE_RETURN);
        add_statement(writer, &site);
    }
}
