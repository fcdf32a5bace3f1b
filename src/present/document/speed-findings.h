/* Whether devices are as fast as they should be. */
#pragma once

#include "present/document/document.h"

/* Adds findings to the open section for the contexts of @hardware, or if that is NULL for all. */
void cla_speed_findings_add(ClaDocument *document, const char *hardware);

/* Adds a section on what each piece of hardware is held against. */
void cla_speed_section_add_basis(ClaDocument *document, ClaDepth depth);
