/* What a measurement says to three questions: which SDK to use, whether the device is as fast as it
 * should be, and what is broken. */
#pragma once

#include "present/document/document.h"

/* Adds a section for each piece of hardware, and leaves one open for what holds for all. */
void cla_overview_sections_add(ClaDocument *document);
