/* Listing the overloads of a built-in function that a device has. */
#pragma once

#include "benchmarks/builtin/builtin.h"

/* The function @name of @table, or NULL. */
const ClaBuiltin *cla_builtin_find(const ClaBuiltinTable *table, const char *name);

/* The ClaOverload items of the functions @names. Unless @all_widths, each type comes as a scalar
 * and in one width. The caller unrefs the array. */
GPtrArray *cla_overloads_list(const ClaBuiltinTable *table, char *const *names,
                              const ClaDevice *device, gboolean all_widths);

/* Lists by the function's forms, such as "TTT|TTt": the types of the result and the arguments, with
 * `*` before one that it stores through a pointer. T is the type itself, I int, U and S the
 * unsigned and the signed integer of its size, W the integer of twice that, and R what comparisons
 * give. A small letter is a scalar, and as an argument is for vectors only. The function's code, if
 * any, replaces the call; or with a pointer, follows it. */
void cla_overloads_list_forms(ClaListing *listing, ClaScalar type);

/* Likewise, for one @width. */
void cla_listing_add_forms(ClaListing *listing, ClaScalar type, guint width);

/* The widths to take next: 1, and then those of vectors, up to a 0. */
const guint *cla_listing_widths(ClaListing *listing);

/* Whether to take the @choice among @count with those widths. */
gboolean cla_listing_takes(const ClaListing *listing, guint choice, guint count);

/* Adds an overload, for the caller to fill in. In the texts, $F stands for the function, $t for
 * @type, $T for its vector, $n for the @width in a name, and $N for it as a number. */
ClaOverload *cla_listing_add(ClaListing *listing, ClaScalar type, guint width, const char *name,
                             const char *code);

/* "float4". It lasts for ever. */
const char *cla_type_name(ClaScalar scalar, guint width);
