/* The answers about a program that was tried. */
#pragma once

#include "present/document/document.h"

/* Adds them to the open section. @rows are the program's, and @own is that of its own CPU path, or
 * NULL. */
void cla_try_findings_add(ClaDocument *document, const GPtrArray *rows, const ClaRow *own);

/* The fastest of @rows but for @except, among those that passed if @checked, and else among those
 * that merely ran; or NULL. */
const ClaRow *cla_try_find_fastest(const GPtrArray *rows, gboolean checked, const ClaRow *except);
