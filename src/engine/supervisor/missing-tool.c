#include "engine/supervisor/missing-tool.h"

#include <glib/gi18n.h>

/* Only what the SDK itself includes comes from <built-in>. */
#define LACKS(header) "<built-in>:\\d+:\\d+:[^'\n]*'([^'\n]*/)?" header "' file not found"

static const ClaMissingTool tools[] = {
    {"unable to execute command: Executable \"([\\w-]+-)?ld(\\.\\w+)?\" doesn't exist",
     N_("This machine lacks the linker “ld”, with which the SDK makes kernels."),
     CLA_PACKAGE_LINKER},
    {"\\bld(\\.\\w+)?: cannot find (-lgcc|crt(begin|end))",
     N_("This machine lacks GCC’s libraries, with which the SDK links kernels."),
     CLA_PACKAGE_LIBGCC},
    {"\\bld(\\.\\w+)?: cannot find (-l[cm]\\b|crt[in]\\.o)",
     N_("This machine lacks the C library’s files for linking, which the SDK needs for kernels."),
     CLA_PACKAGE_LIBC},
    {"Libclc failed to load|" LACKS("clc/clc\\.h"),
     N_("This machine lacks libclc, from which Mesa takes OpenCL’s built-in functions."),
     CLA_PACKAGE_LIBCLC},
    {LACKS("opencl-c(-base)?\\.h"),
     N_("This machine lacks clang’s OpenCL headers, with which the SDK compiles kernels."),
     CLA_PACKAGE_CLANG_HEADERS},
    {LACKS("(pocl_types|_kernel)\\.h") "|Kernel library file \\S+ doesn't exist",
     N_("This machine lacks PoCL’s own headers or built-in functions."), CLA_PACKAGE_POCL_FILES},
};

const ClaMissingTool *cla_missing_tool_find(const char *log)
{
    for (guint i = 0; i < G_N_ELEMENTS(tools); i++)
        if (g_regex_match_simple(tools[i].pattern, log, G_REGEX_RAW, 0))
            return &tools[i];
    return NULL;
}
