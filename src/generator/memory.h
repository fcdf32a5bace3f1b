/* The variables of a kernel that the host evaluates. It notices races, and reads of what was never
 * written. A function that finds such a fault returns it as a phrase, and otherwise NULL. */
#pragma once

#include "generator/tree.h"

typedef struct ClaMemory ClaMemory;

/* Values are little-endian, with no padding, which no generated kernel can see. */
typedef struct {
    guint variable;
    guint offset;
} ClaAddress;

/* With the kernel's parameters as they are before the launch. @tree must outlive it. */
ClaMemory *cla_memory_new(const ClaTree *tree);

void cla_memory_free(ClaMemory *memory);

/* The bytes that a value of @type takes. */
guint cla_memory_size(const ClaTree *tree, ClaType type);

/* Goes on to the next work-group, or the first. */
void cla_memory_begin_group(ClaMemory *memory);

/* Goes on to the next statement or condition, or the next work-item. */
void cla_memory_begin_statement(ClaMemory *memory);

/* For a barrier with these @fences. */
void cla_memory_synchronise(ClaMemory *memory, guint fences);

/* @item counts within the group. */
const char *cla_memory_load(ClaMemory *memory, guint item, ClaAddress address, ClaBase base,
                            gint64 *value);
const char *cla_memory_store(ClaMemory *memory, guint item, ClaAddress address, ClaBase base,
                             gint64 value);

/* The value at @index of the buffer @parameter. */
gint64 cla_memory_peek(const ClaMemory *memory, const ClaNode *parameter, guint index);

/* Whether all of that buffer has been written, and none of it read before. */
gboolean cla_memory_is_overwritten(const ClaMemory *memory, const ClaNode *parameter);

/* The ClaFeatures that its accesses have shown. */
guint cla_memory_features(const ClaMemory *memory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaMemory, cla_memory_free)
