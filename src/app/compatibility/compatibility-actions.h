/* The actions that start a hunt, and that try a program. */
#pragma once

#include "app/window.h"

void cla_compatibility_actions_attach(ClaWindow *window);

/* The command of the try on show, unless its file came from someone else; or NULL. The caller frees
 * the result. */
char *cla_compatibility_actions_quote_tried(ClaWindow *window);
