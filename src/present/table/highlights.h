/* A card as a table. */
#pragma once

#include "present/document/card.h"
#include "present/table/table.h"

/* Contexts across, and then the yardsticks. The caller frees the result. */
ClaTable *cla_table_of_highlights(const ClaCard *card);
