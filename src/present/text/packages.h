/* What this machine's distribution calls a package. Where that is not known, none is named. */
#pragma once

#include <glib.h>

typedef enum {
    CLA_PACKAGE_LOADER,
    CLA_PACKAGE_LOADER_LINK,
    CLA_PACKAGE_POCL,
    CLA_PACKAGE_ROCM,
    CLA_PACKAGE_INTEL,
    CLA_PACKAGE_INTEL_LEGACY,
    CLA_PACKAGE_NVIDIA,
    CLA_PACKAGE_MESA,
    CLA_PACKAGE_LINKER,
    CLA_PACKAGE_LIBGCC,
    CLA_PACKAGE_LIBC,
    CLA_PACKAGE_LIBCLC,
    CLA_PACKAGE_CLANG_HEADERS,
    CLA_PACKAGE_POCL_FILES,
    CLA_PACKAGE_COUNT,
} ClaPackage;

/* The name of @package, or NULL. Some need a @number, which may be NULL: LLVM's version, or that of
 * NVIDIA's driver. The caller frees the result. */
char *cla_package_name(ClaPackage package, const char *number);

/* Likewise, the command that installs it; or with @again, that brings back its files. */
char *cla_package_command(ClaPackage package, const char *number, gboolean again);
