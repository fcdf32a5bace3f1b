/* The tables and charts of a document's figures. */
#pragma once

#include "present/document/document.h"

void cla_figure_sections_add(ClaDocument *document);
