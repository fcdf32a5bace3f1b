#include "generator/memory.h"

#include "generator/feature.h"

#include <string.h>

#define SEVERAL G_MAXUINT

/* Groups are counted from 1, so 0 is for none. An epoch lasts from one barrier to the next. */
typedef struct {
    guint group;
    guint item;
    guint epoch;
} Access;

/* Of one element of an array that work-items share. */
typedef struct {
    Access write;
    Access read; /* the group or the item may be SEVERAL */
    guint writes;
} History;

/* The element that a private value was last made from, if any, and its writes until then. */
typedef struct {
    const History *history;
    guint writes;
} Origin;

typedef struct {
    ClaSpace space;
    guint size;
    guint length;
    guint8 *bytes; /* in private memory, a copy for each work-item */
    guint8 *written;
    History *histories;
    Origin *origins; /* in private memory, for each work-item */
    gboolean was_read_first;
} Variable;

struct ClaMemory {
    const ClaTree *tree;
    Variable *variables;
    guint group;
    guint epochs[CLA_SPACE_GLOBAL + 1];
    Origin origin; /* of what the statement in hand has read */
    guint features;
};

guint cla_memory_size(const ClaTree *tree, ClaType type)
{
    if (type.pointer)
        return sizeof(ClaAddress);

    const ClaNode *members =
        type.base >= CLA_BASE_STRUCT ? cla_tree_members(tree, type.base) : NULL;
    guint size = cla_base_bits(type.base) / 8 * type.width;

    for (guint i = 0; members && i < members->children->len; i++) {
        guint own = cla_memory_size(tree, cla_node_child(members, i)->type);

        size = type.base == CLA_BASE_UNION ? MAX(size, own) : size + own;
    }
    return size * cla_tree_length(tree, type);
}

static void put(Variable *variable, guint offset, ClaBase base, guint64 value)
{
    for (guint i = 0; i < cla_base_bits(base) / 8; i++) {
        variable->bytes[offset + i] = value >> 8 * i;
        variable->written[offset + i] = TRUE;
    }
}

static gint64 get(const Variable *variable, guint offset, ClaBase base)
{
    guint64 value = 0;

    for (guint i = 0; i < cla_base_bits(base) / 8; i++)
        value |= (guint64) variable->bytes[offset + i] << 8 * i;
    return cla_base_wrap(base, value);
}

static void declare(ClaMemory *memory, const ClaNode *node)
{
    ClaSpace space = node->type.pointer ? CLA_SPACE_PRIVATE : node->type.space;
    guint size = cla_memory_size(memory->tree, node->type);
    guint length = cla_tree_length(memory->tree, node->type);
    gsize all = size * (space == CLA_SPACE_PRIVATE ? cla_tree_group_items(memory->tree) : 1);

    memory->variables[node->number] = (Variable){space,
                                                 size,
                                                 length,
                                                 g_malloc0(all),
                                                 g_malloc0(all),
                                                 g_new0(History, length),
                                                 .origins = g_new0(Origin, CLA_MAX_GROUP)};
}

static void fill(ClaMemory *memory, const ClaNode *parameter)
{
    Variable *variable = &memory->variables[parameter->number];
    guint count = parameter->type.length ? variable->length : cla_tree_group_items(memory->tree);

    for (guint i = 0; i < count; i++)
        put(variable, i * cla_base_bits(parameter->type.base) / 8, parameter->type.base,
            cla_tree_input(memory->tree, parameter, i));
}

ClaMemory *cla_memory_new(const ClaTree *tree)
{
    ClaMemory memory = {tree, .variables = g_new0(Variable, tree->names)};
    g_autoptr(GPtrArray) nodes = cla_node_list(tree->root);
    const ClaNode *parameters = cla_node_child(cla_tree_kernel(tree), 0);

    for (guint i = 0; i < nodes->len; i++)
        if (((const ClaNode *) nodes->pdata[i])->kind == CLA_NODE_DECLARE)
            declare(&memory, nodes->pdata[i]);
    for (guint i = 0; i < parameters->children->len; i++)
        fill(&memory, cla_node_child(parameters, i));
    return g_memdup2(&memory, sizeof memory);
}

void cla_memory_free(ClaMemory *memory)
{
    for (guint i = 0; i < memory->tree->names; i++) {
        g_free(memory->variables[i].bytes);
        g_free(memory->variables[i].written);
        g_free(memory->variables[i].histories);
        g_free(memory->variables[i].origins);
    }
    g_free(memory->variables);
    g_free(memory);
}

void cla_memory_begin_group(ClaMemory *memory)
{
    memory->group++;
    for (guint i = 0; i < memory->tree->names; i++) {
        Variable *variable = &memory->variables[i];

        if (variable->space != CLA_SPACE_LOCAL)
            continue;
        memset(variable->written, 0, variable->size);
        memset(variable->histories, 0, variable->length * sizeof(History));
    }
}

void cla_memory_begin_statement(ClaMemory *memory)
{
    memory->origin = (Origin){0};
}

void cla_memory_synchronise(ClaMemory *memory, guint fences)
{

    for (guint space = CLA_SPACE_LOCAL; space <= CLA_SPACE_GLOBAL; space++)
        memory->epochs[space] += (fences & CLA_FENCE(space)) != 0;
}

/* Nothing orders the accesses of different groups. */
static gboolean races(Access earlier, Access now)
{
    if (earlier.group == 0)
        return FALSE;
    return earlier.group != now.group || (earlier.item != now.item && earlier.epoch == now.epoch);
}

static void note_read(Access *read, Access now)
{
    if (read->group != 0 && read->group != now.group)
        now.group = SEVERAL;
    if (read->group != 0 && read->epoch == now.epoch && read->item != now.item)
        now.item = SEVERAL;
    *read = now;
}

static void follow_origin(ClaMemory *memory, Origin *origin, gboolean writes)
{
    if (writes) {
        *origin = memory->origin;
    } else if (origin->history) {
        memory->features |= origin->history->writes != origin->writes ? CLA_FEATURE_STALE_LOAD : 0;
        memory->origin = memory->origin.history ? memory->origin : *origin;
    }
}

static const char *note_access(ClaMemory *memory, guint item, ClaAddress address, gboolean writes)
{
    Variable *variable = &memory->variables[address.variable];

    if (variable->space == CLA_SPACE_PRIVATE)
        follow_origin(memory, &variable->origins[item], writes);
    if (variable->space != CLA_SPACE_LOCAL && variable->space != CLA_SPACE_GLOBAL)
        return NULL;

    History *history = &variable->histories[address.offset / (variable->size / variable->length)];
    Access now = {memory->group, item, memory->epochs[variable->space]};

    if (races(history->write, now) || (writes && races(history->read, now)))
        return "a data race";
    if (writes) {
        history->write = now;
        history->writes++;
        return NULL;
    }
    variable->was_read_first |= history->write.group == 0;
    memory->origin = (Origin){history, history->writes};
    if (variable->space == CLA_SPACE_GLOBAL && history->write.group != 0 &&
        history->write.item != item)
        memory->features |= CLA_FEATURE_GLOBAL_EXCHANGE;
    note_read(&history->read, now);
    return NULL;
}

static guint find_offset(const Variable *variable, guint item, ClaAddress address)
{
    return address.offset + (variable->space == CLA_SPACE_PRIVATE ? item * variable->size : 0);
}

const char *cla_memory_load(ClaMemory *memory, guint item, ClaAddress address, ClaBase base,
                            gint64 *value)
{
    const Variable *variable = &memory->variables[address.variable];
    guint offset = find_offset(variable, item, address);

    if (memchr(variable->written + offset, FALSE, cla_base_bits(base) / 8))
        return "a read of what was never written";
    *value = get(variable, offset, base);
    return note_access(memory, item, address, FALSE);
}

const char *cla_memory_store(ClaMemory *memory, guint item, ClaAddress address, ClaBase base,
                             gint64 value)
{
    Variable *variable = &memory->variables[address.variable];

    put(variable, find_offset(variable, item, address), base, value);
    return note_access(memory, item, address, TRUE);
}

gint64 cla_memory_peek(const ClaMemory *memory, const ClaNode *parameter, guint index)
{
    const Variable *variable = &memory->variables[parameter->number];

    return get(variable, index * (variable->size / variable->length), parameter->type.base);
}

gboolean cla_memory_is_overwritten(const ClaMemory *memory, const ClaNode *parameter)
{
    const Variable *variable = &memory->variables[parameter->number];

    for (guint i = 0; i < variable->length; i++)
        if (variable->histories[i].write.group == 0)
            return FALSE;
    return !variable->was_read_first;
}

guint cla_memory_features(const ClaMemory *memory)
{
    return memory->features;
}
