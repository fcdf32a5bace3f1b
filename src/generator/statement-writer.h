/* Random statements. Every loop is bounded, and all work-items of a group meet at every barrier. */
#pragma once

#include "generator/writer.h"

/* Declares a private variable of @type in @block. */
void cla_write_declaration(ClaWriter *writer, ClaNode *block, ClaType type);

/* Fills the @body of a function that returns a @result, until the writer has no statements left.
 * There are barriers in it only if it is called by all work-items @together. */
void cla_write_body(ClaWriter *writer, ClaNode *body, ClaType result, gboolean together);

/* Takes @place and @value. */
ClaNode *cla_write_assignment(ClaOperation operation, ClaNode *place, ClaNode *value);
