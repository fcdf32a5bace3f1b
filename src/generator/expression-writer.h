/* Random expressions that have one right value, whatever their variables hold. The caller frees or
 * hands on each result, and the functions take the nodes that they are given. */
#pragma once

#include "generator/writer.h"

/* A number of @type, with at most @depth levels of operations. */
ClaNode *cla_write_expression(ClaWriter *writer, ClaType type, int depth);

/* Likewise a uint, which is no literal. */
ClaNode *cla_write_unknown(ClaWriter *writer, int depth);

/* An int that is 0 about as often as 1. */
ClaNode *cla_write_condition(ClaWriter *writer, int depth);

/* The initialiser for any @type but a pointer. */
ClaNode *cla_write_initialiser(ClaWriter *writer, ClaType type);

/* A number in @symbol, or behind it. Of an array that is shared, it is the work-item's own element
 * unless it is @only_read. */
ClaNode *cla_write_place(ClaWriter *writer, const ClaSymbol *symbol, gboolean only_read);

ClaNode *cla_write_element(const ClaSymbol *array, ClaNode *index);

/* A pointer of @type to something that may be written; NULL if there is nothing. */
ClaNode *cla_write_address(ClaWriter *writer, ClaType type);

/* Whether the statement in hand may write to @symbol, if all work-items take part in it. */
gboolean cla_symbol_is_writable(const ClaWriter *writer, const ClaSymbol *symbol);

/* @node, which is a number, made into one of @type. */
ClaNode *cla_write_adapted(ClaWriter *writer, ClaNode *node, ClaType type);

/* @width lanes of @vector, all different if it has enough. */
ClaNode *cla_write_swizzle(ClaWriter *writer, ClaNode *vector, guint width);

/* The work-item's number in its group, and how many that has, in one of their spellings. */
ClaNode *cla_write_lid(ClaWriter *writer);
ClaNode *cla_write_group_items(ClaWriter *writer);

ClaNode *cla_write_query(ClaQuery query, guint dimension);

/* Of the type uint. */
ClaNode *cla_write_variable(gint64 number);

/* An arithmetic operation, whose type is that of @a. */
ClaNode *cla_write_binary(ClaOperation operation, ClaNode *a, ClaNode *b);
ClaNode *cla_write_with_literal(ClaOperation operation, ClaNode *a, gint64 b);
