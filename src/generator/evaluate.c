/* A statement is run for each of a group's work-items in turn. Any other order between two barriers
 * would give the same, since the memory refuses races. */
#include "generator/evaluate.h"

#include "generator/expression-value.h"
#include "generator/feature.h"
#include "generator/scope.h"

/* A bit for each work-item of the group. */
typedef guint64 Items;

typedef struct {
    ClaWorkItem current;
    Items all;
    /* Those that wait at the end of the innermost loop or switch, and of its turn. */
    Items broken;
    Items continued;
    Items *jumped;         /* to each label */
    const ClaNode *result; /* the declaration that the innermost call initialises */
    guint turns;
    guint barriers;
    guint features;
} Group;

static Items run(Group *group, const ClaNode *node, Items active);

/* Takes the next of @items, and makes it the current one. */
static gboolean take_item(Group *group, Items *items)
{
    if (*items == 0 || group->current.fault)
        return FALSE;
    group->current.item = __builtin_ctzll(*items);
    *items &= *items - 1;
    cla_memory_begin_statement(group->current.memory);
    return TRUE;
}

static void fail(Group *group, const char *fault)
{
    group->current.fault = group->current.fault ? group->current.fault : fault;
}

/* Those of @items for which @node has this @value. */
static Items select_items(Group *group, const ClaNode *node, gint64 value, Items items)
{
    Items selected = 0;

    while (take_item(group, &items))
        if (cla_expression_value(&group->current, node) == value)
            selected |= (Items) 1 << group->current.item;
    return selected;
}

static void initialise(Group *group, const ClaNode *declaration, const ClaNode *value, Items items)
{
    while (take_item(group, &items))
        cla_expression_initialise(&group->current, declaration, value);
}

static void run_call(Group *group, const ClaNode *declaration, Items active)
{
    const ClaNode *call = cla_node_child(declaration, 0);
    const ClaNode *function =
        cla_node_find(group->current.tree->root, CLA_NODE_FUNCTION, call->number);
    const ClaNode *outer = group->result;

    for (guint i = 0; i < call->children->len; i++)
        initialise(group, cla_node_child(cla_node_child(function, 0), i), cla_node_child(call, i),
                   active);
    group->result = declaration;
    run(group, cla_node_child(function, 1), active);
    group->result = outer;
}

static void run_declaration(Group *group, const ClaNode *node, Items active)
{
    if (node->children->len > 0 && cla_node_child(node, 0)->kind == CLA_NODE_CALL)
        run_call(group, node, active);
    else if (node->children->len > 0)
        initialise(group, node, cla_node_child(node, 0), active);
}

static void note_branch(Group *group, Items taking, Items active)
{
    if (taking != 0 && taking != active)
        group->features |= CLA_FEATURE_DIVERGENT_BRANCH;
}

static Items run_if(Group *group, const ClaNode *node, Items active)
{
    Items declining = select_items(group, cla_node_child(node, 0), 0, active);
    Items going_on = run(group, cla_node_child(node, 1), active & ~declining);

    note_branch(group, declining, active);
    return going_on | run(group, cla_node_child(node, 2), declining);
}

static Items run_loop(Group *group, const ClaNode *node, Items entering)
{
    const Group outer = *group;
    Items active = run(group, cla_node_child(node, CLA_LOOP_START), entering);
    Items finished = 0;
    gboolean divergent = FALSE;

    group->broken = 0;
    for (gboolean tests = !node->number; active; tests = TRUE) {
        if (tests)
            finished |= select_items(group, cla_node_child(node, CLA_LOOP_CONDITION), 0, active);
        active &= ~finished;
        if (active && ++group->turns > CLA_MAX_TURNS)
            fail(group, "too many turns");
        divergent |= active && active != entering;
        group->continued = 0;
        active = run(group, cla_node_child(node, CLA_LOOP_BODY), active);
        active = run(group, cla_node_child(node, CLA_LOOP_STEP), active | group->continued);
    }
    if (divergent && group->barriers != outer.barriers)
        fail(group, "a barrier that only some work-items reach");
    group->features |= divergent ? CLA_FEATURE_DIVERGENT_LOOP : 0;
    finished |= group->broken;
    group->broken = outer.broken;
    group->continued = outer.continued;
    return finished;
}

/* The default comes last. */
static Items run_switch(Group *group, const ClaNode *node, Items entering)
{
    const ClaNode *cases = cla_node_child(node, 1);
    g_autofree Items *taking = g_new0(Items, cases->children->len);
    Items outer = group->broken;
    Items waiting = entering;
    Items active = 0;

    /* Even with no case, the value has to be valid. */
    select_items(group, cla_node_child(node, 0), 0, entering);
    for (guint i = 0; i < cases->children->len; i++) {
        gint64 value = cla_node_child(cases, i)->number;

        taking[i] = value == CLA_DEFAULT_CASE
                        ? waiting
                        : select_items(group, cla_node_child(node, 0), value, waiting);
        waiting &= ~taking[i];
        note_branch(group, taking[i], entering);
    }
    group->broken = 0;
    for (guint i = 0; i < cases->children->len; i++)
        active = run(group, cla_node_child(cla_node_child(cases, i), 0), active | taking[i]);
    active |= waiting | group->broken;
    group->broken = outer;
    return active;
}

static Items run_labelled(Group *group, const ClaNode *node, Items active)
{
    group->jumped[node->number] = 0;
    active = run(group, cla_node_child(node, 0), active);
    return active | group->jumped[node->number];
}

static void run_barrier(Group *group, const ClaNode *node, Items active)
{
    if (active != group->all)
        fail(group, "a barrier that only some work-items reach");
    group->barriers++;
    cla_memory_synchronise(group->current.memory, node->number);
}

/* Returns the work-items that come to the statement after @node. */
static Items run(Group *group, const ClaNode *node, Items active)
{
    if (active == 0 || group->current.fault)
        return 0;
    switch (node->kind) {
    case CLA_NODE_DECLARE:
        run_declaration(group, node, active);
        return active;
    case CLA_NODE_ASSIGN:
        for (Items items = active; take_item(group, &items);)
            cla_expression_assign(&group->current, node);
        return active;
    case CLA_NODE_IF:
        return run_if(group, node, active);
    case CLA_NODE_LOOP:
        return run_loop(group, node, active);
    case CLA_NODE_SWITCH:
        return run_switch(group, node, active);
    case CLA_NODE_LABELLED:
        return run_labelled(group, node, active);
    case CLA_NODE_BREAK:
        group->broken |= active;
        return 0;
    case CLA_NODE_CONTINUE:
        group->continued |= active;
        return 0;
    case CLA_NODE_GOTO:
        group->jumped[node->number] |= active;
        return 0;
    case CLA_NODE_RETURN:
        if (node->children->len > 0)
            initialise(group, group->result, cla_node_child(node, 0), active);
        return 0;
    case CLA_NODE_BARRIER:
        run_barrier(group, node, active);
        return active;
    default:
        for (guint i = 0; i < node->children->len; i++)
            active = run(group, cla_node_child(node, i), active);
        return active;
    }
}

ClaEvaluation cla_evaluate(const ClaTree *tree)
{
    g_return_val_if_fail(tree != NULL, (ClaEvaluation){.fault = "no tree"});

    ClaEvaluation evaluation = {.fault = cla_scope_check(tree)};

    if (evaluation.fault)
        return evaluation;

    guint items = cla_tree_group_items(tree);
    g_autofree Items *jumped = g_new0(Items, tree->names);
    Group group = {{tree, .memory = cla_memory_new(tree)},
                   G_MAXUINT64 >> (CLA_MAX_GROUP - items),
                   .jumped = jumped};

    for (; group.current.group < cla_tree_range_items(tree) / items; group.current.group++) {
        group.turns = 0;
        cla_memory_begin_group(group.current.memory);
        run(&group, cla_node_child(cla_tree_kernel(tree), 1), group.all);
    }
    group.features |= cla_memory_features(group.current.memory);
    return (ClaEvaluation){group.current.fault, group.current.memory,
                           group.features | cla_features_find(tree)};
}

void cla_evaluation_clear(ClaEvaluation *evaluation)
{
    g_clear_pointer(&evaluation->memory, cla_memory_free);
}
