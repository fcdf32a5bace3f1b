/* What a capture kept and left out, in words. */
#pragma once

#include <glib.h>

/* The account of the capture into @folder, from the text of its @journal. *@saw_opencl says whether
 * the recorder was loaded at all. With @hints, it ends with the command that comes next. The caller
 * frees the result. */
char *cla_capture_text(const char *journal, const char *folder, gboolean hints,
                       gboolean *saw_opencl);
