/* A generated kernel as a typed tree. Expressions have no side effects, so the order in which a
 * compiler evaluates them does not matter. */
#pragma once

#include "generator/operation.h"

#define CLA_MAX_GROUP 64

/* Each with its children. A number names a variable, a member, a function or a label. */
typedef enum {
    CLA_NODE_LITERAL,     /* its number is the value of every lane */
    CLA_NODE_GROUP_ITEMS, /* a literal: the work-items in a group */
    CLA_NODE_RANGE_ITEMS, /* a literal: the work-items in the range */
    CLA_NODE_QUERY,       /* dimension; its number is a ClaQuery */
    CLA_NODE_VARIABLE,
    CLA_NODE_INDEX,       /* array, index */
    CLA_NODE_MEMBER,      /* struct or union */
    CLA_NODE_SWIZZLE,     /* vector; its number has four bits for each lane, from the lowest */
    CLA_NODE_DEREFERENCE, /* pointer */
    CLA_NODE_ADDRESS,     /* place */
    CLA_NODE_OPERATION,   /* operands */
    CLA_NODE_LIST, /* the lanes of a vector, or one for all; or an aggregate's initialisers */
    CLA_NODE_CALL, /* arguments; only ever a variable's initialiser */

    CLA_NODE_BLOCK,    /* statements */
    CLA_NODE_DECLARE,  /* initialiser, unless it is a parameter, a member or in local memory */
    CLA_NODE_ASSIGN,   /* place, value */
    CLA_NODE_IF,       /* condition, block, block */
    CLA_NODE_LOOP,     /* as in ClaLoopPart; its number is 1 if the body comes before the test */
    CLA_NODE_SWITCH,   /* value, block of cases */
    CLA_NODE_CASE,     /* block; its number is its value, or CLA_DEFAULT_CASE */
    CLA_NODE_LABELLED, /* the block that its label follows */
    CLA_NODE_BREAK,
    CLA_NODE_CONTINUE,
    CLA_NODE_GOTO,
    CLA_NODE_RETURN,   /* value, except in the kernel */
    CLA_NODE_BARRIER,  /* its number has the CLA_FENCE() of each space */
    CLA_NODE_RECORD,   /* block of members */
    CLA_NODE_FUNCTION, /* block of parameters, block */
} ClaNodeKind;

typedef enum {
    CLA_LOOP_START, /* a block with at most a declaration */
    CLA_LOOP_CONDITION,
    CLA_LOOP_STEP, /* a block with at most an assignment */
    CLA_LOOP_BODY,
} ClaLoopPart;

typedef enum {
    CLA_QUERY_LOCAL_ID,
    CLA_QUERY_GLOBAL_ID,
    CLA_QUERY_GROUP_ID, /* from here on, a group's work-items all get the same */
    CLA_QUERY_LOCAL_SIZE,
    CLA_QUERY_GLOBAL_SIZE,
    CLA_QUERY_GROUPS,
    CLA_QUERY_OFFSET,
    CLA_QUERIES,
} ClaQuery;

#define CLA_DEFAULT_CASE (-1)
#define CLA_FENCE(space) (1 << (space))

typedef struct {
    ClaNodeKind kind;
    ClaType type;
    ClaOperation operation; /* of an operation or an assignment */
    gint64 number;
    const char *stem; /* of the name that it declares; never freed */
    guint serial;     /* by which a shrinker finds it in a copy; 0 until it has one */
    GPtrArray *children;
} ClaNode;

typedef struct {
    guint dimensions;
    guint local[3]; /* beyond the dimensions, this and the groups are 1, and the offset is 0 */
    guint groups[3];
    guint offset[3];
    guint32 inputs; /* their seed; 0 for 1, 2, 3 and so on */
    guint names;    /* all the numbers that name something are below this */
    guint serials;  /* the highest that has been given */
    ClaNode *root;  /* a block of records and functions, of which the last is the kernel */
} ClaTree;

/* It takes the nodes that follow @number, up to a NULL, as its children. */
ClaNode *cla_node_new(ClaNodeKind kind, ClaType type, gint64 number, ...) G_GNUC_NULL_TERMINATED;

ClaNode *cla_node_new_block(void);

ClaNode *cla_node_new_literal(ClaType type, gint64 value);

/* It takes the operands. @b may be NULL. */
ClaNode *cla_node_new_operation(ClaOperation operation, ClaType type, ClaNode *a, ClaNode *b);

ClaNode *cla_node_copy(const ClaNode *node);

void cla_node_free(ClaNode *node);

static inline ClaNode *cla_node_child(const ClaNode *node, guint index)
{
    return node->children->pdata[index];
}

/* Takes @child. */
static inline void cla_node_add(ClaNode *node, ClaNode *child)
{
    g_ptr_array_add(node->children, child);
}

/* Makes @node what @other is, and takes that. It must not be a part of @node. */
void cla_node_become(ClaNode *node, ClaNode *other);

/* @node and all that is under it, each before its children. The caller unrefs the array. */
GPtrArray *cla_node_list(const ClaNode *node);

/* The first of those that has this @kind and @number; or NULL. */
ClaNode *cla_node_find(const ClaNode *node, ClaNodeKind kind, gint64 number);

/* The variable that @place is, is a part of, or is reached through; or NULL. */
const ClaNode *cla_node_find_variable(const ClaNode *place);

/* Whether the child at @index stands for its value. If not, it stands for a place in memory, or is
 * a statement. @is_value is the same of @node. */
gboolean cla_node_child_is_value(const ClaNode *node, gboolean is_value, guint index);

ClaTree *cla_tree_copy(const ClaTree *tree);

void cla_tree_free(ClaTree *tree);

guint cla_tree_group_items(const ClaTree *tree);

guint cla_tree_range_items(const ClaTree *tree);

/* The elements of an array of @type; 1 for any other. */
guint cla_tree_length(const ClaTree *tree, ClaType type);

ClaNode *cla_tree_kernel(const ClaTree *tree);

/* The block of members of the struct or the union; NULL if the tree lacks it. */
ClaNode *cla_tree_members(const ClaTree *tree, ClaBase base);

/* The value at @index of the kernel's @parameter, before the launch. */
gint64 cla_tree_input(const ClaTree *tree, const ClaNode *parameter, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaNode, cla_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTree, cla_tree_free)
