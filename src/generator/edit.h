/* The steps by which a tree shrinks. Each keeps its types right, but may change its answer or make
 * it invalid, which cla_evaluate() then tells. */
#pragma once

#include "generator/tree.h"

/* In the order in which they are best tried. */
typedef enum {
    CLA_EDIT_RANGE,      /* makes the range or the inputs simpler */
    CLA_EDIT_DELETE,     /* takes out a statement, a parameter or a member, with its uses */
    CLA_EDIT_UNWRAP,     /* puts one of a statement's blocks, a call's body or a declaration in its
                            place */
    CLA_EDIT_SUBSTITUTE, /* puts the value of an assignment in place of its variable */
    CLA_EDIT_RETYPE,     /* gives 32 bits to all integers of another size */
    CLA_EDIT_SIMPLIFY,   /* replaces an expression with a part of it, or with a simple one */
    CLA_EDIT_KINDS,
} ClaEditKind;

typedef struct {
    ClaEditKind kind;
    guint serial; /* of its node, if it has one */
    guint choice; /* among the ways to do it */
} ClaEdit;

/* The ClaEdit items of this @kind for @tree, whose nodes get their serials. The caller unrefs the
 * array. */
GArray *cla_edits_list(ClaTree *tree, ClaEditKind kind);

/* Returns FALSE, and leaves @tree as it is, if @edit does not apply to it, or no longer does. */
gboolean cla_edit_apply(ClaEdit edit, ClaTree *tree);
