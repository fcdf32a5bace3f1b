/* The folder of .icd files, read as strictly as a loader reads it. */
#pragma once

#include "model/system.h"

#define CLA_VENDORS_USUAL "/etc/OpenCL/vendors"

typedef struct {
    char *folder;     /* NULL if OCL_ICD_VENDORS names something else */
    GPtrArray *sdks;  /* of ClaSdk: those that the loader finds there, in its order */
    GPtrArray *files; /* the path that names each of them */
} ClaVendors;

/* @libraries is the dynamic linker's cache. @system must outlive the result. */
ClaVendors *cla_vendors_read(const ClaSystem *system, const char *libraries);
void cla_vendors_free(ClaVendors *vendors);

/* The file through which the loader finds @sdk, or NULL. */
const char *cla_vendors_find_file(const ClaVendors *vendors, const ClaSdk *sdk);

/* Whether @sdk's own .icd file is where the loader looks. */
gboolean cla_vendors_hold(const ClaVendors *vendors, const ClaSdk *sdk);

/* Whether the file @path lies in @folder. */
gboolean cla_vendors_is_in(const char *path, const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaVendors, cla_vendors_free)
