/* What the writers of expressions and statements share while a kernel is generated.
 *
 * C leaves the order of a call's arguments open. So that a seed gives the same kernel whichever
 * compiler built Clarena, no two arguments of one call may draw random numbers. */
#pragma once

#include "generator/feature.h"

typedef struct {
    gint64 number;
    ClaType type;
    gboolean uniform;   /* all work-items of a group have the same value in it */
    gboolean fixed;     /* it is only read */
    gboolean exchanged; /* work-items read each other's elements */
} ClaSymbol;

typedef struct {
    const ClaNode *function;
    gboolean has_barriers; /* then its first parameter is uniform */
    guint turns;           /* the most that its loops take */
    int barriers;          /* as barriers_left counts them */
} ClaCallee;

typedef struct {
    GRand *random;
    guint features;
    ClaTree *tree;
    GArray *symbols; /* of ClaSymbol: those in scope */
    GArray *callees; /* of ClaCallee */
    gint64 lid;      /* the variables that number a work-item in its group and in the range */
    gint64 gid;
    gboolean in_kernel; /* only there do those exist */
    /* What rules out races. Between two barriers, either any element of an exchanged array may be
     * read and none written, or each work-item keeps to its own. */
    gboolean reading;
    gboolean uniform; /* the expression in hand has to be */
    int statements_left;
    guint turns_left;
    /* With every barrier that may be passed by, PoCL takes up to twice as long to compile. */
    int barriers_left;
} ClaWriter;

/* From 0 to @count - 1. */
guint cla_writer_draw(ClaWriter *writer, guint count);

gboolean cla_writer_chance(ClaWriter *writer, guint percent);

/* Likewise, but never unless the kernel draws on @feature. */
gboolean cla_writer_uses(ClaWriter *writer, ClaFeature feature, guint percent);

/* A scalar or a vector that the features allow. */
ClaType cla_writer_draw_type(ClaWriter *writer);

/* One of the symbols that @suits, which gets @wanted; or NULL. It is good until the next is added.
 */
const ClaSymbol *cla_writer_draw_symbol(ClaWriter *writer,
                                        gboolean (*suits)(const ClaWriter *writer,
                                                          const ClaSymbol *symbol, ClaType wanted),
                                        ClaType wanted);

/* A node that gives a new name. It takes @child, which may be NULL. */
ClaNode *cla_writer_name(ClaWriter *writer, ClaNodeKind kind, ClaType type, const char *stem,
                         ClaNode *child);

/* Adds a declaration to @block and brings it into scope. It takes @value, which may be NULL.
 * Returns its number. */
gint64 cla_writer_declare(ClaWriter *writer, ClaNode *block, const char *stem, ClaSymbol symbol,
                          ClaNode *value);
