/* What an SDK needs of the machine to make a kernel, and how it says that this is missing. */
#pragma once

#include "present/text/packages.h"

typedef struct {
    const char *pattern;
    const char *text; /* untranslated */
    ClaPackage package;
} ClaMissingTool;

/* The tool that an SDK's @log complains of, or NULL. Nobody frees the result. */
const ClaMissingTool *cla_missing_tool_find(const char *log);
