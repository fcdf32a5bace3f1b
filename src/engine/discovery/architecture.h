/* Who made a piece of hardware, and of which generation it is, by data/architectures.ini. */
#pragma once

#include "model/system.h"

/* Gives every context the maker, architecture and units of its hardware, from what all of the SDKs
 * on that hardware say together. The contexts' hardware must be known. */
void cla_architecture_identify(ClaSystem *system);

/* The names of all generations, and of all makers. The caller frees each result. */
GStrv cla_architecture_list(void);
GStrv cla_architecture_list_makers(void);

/* The generation before @architecture in its line, or NULL. The caller frees the result. */
char *cla_architecture_older(const char *architecture);

/* What people call an architecture or a maker. The caller frees each result. */
char *cla_architecture_title(const char *architecture);
char *cla_architecture_maker_title(const char *maker);

/* Whether the regular expression @pattern matches whole words of @name, in any case and without its
 * trademark signs. */
gboolean cla_architecture_name_has(const char *name, const char *pattern);
