#include "engine/doctor/vendors.h"

#include "base/file.h"
#include "engine/discovery/library-path.h"

#define NIXOS "/run/opengl-driver/etc/OpenCL/vendors"

static const char *get_variable(const char *name)
{
    const char *value = g_getenv(name);

    return value && *value ? value : NULL;
}

static char *find_folder(void)
{
    const char *chosen = get_variable("OCL_ICD_VENDORS");

    if (chosen && !g_file_test(chosen, G_FILE_TEST_IS_DIR))
        return NULL;
    chosen = chosen ? chosen : get_variable("OPENCL_VENDOR_PATH");
    if (chosen)
        return g_canonicalize_filename(chosen, NULL);
    return g_strdup(g_file_test(NIXOS, G_FILE_TEST_IS_DIR) ? NIXOS : CLA_VENDORS_USUAL);
}

/* A loader takes the whole file for the name, but for one newline. */
static void add_file(ClaVendors *vendors, const ClaSystem *system, const char *libraries,
                     const char *path)
{
    gsize length = 0;
    g_autofree char *name = cla_file_read(path, 1, &length, NULL);

    if (!name || length == 0)
        return;
    if (name[length - 1] == '\n')
        name[length - 1] = '\0';

    g_autofree char *identity = cla_library_identity(libraries, name);
    for (guint i = 0; identity && i < system->sdks->len; i++) {
        ClaSdk *sdk = system->sdks->pdata[i];
        g_autofree char *own = cla_library_identity(libraries, sdk->library);

        if (g_strcmp0(identity, own) == 0 && !cla_vendors_find_file(vendors, sdk)) {
            g_ptr_array_add(vendors->sdks, sdk);
            g_ptr_array_add(vendors->files, g_strdup(path));
        }
    }
}

ClaVendors *cla_vendors_read(const ClaSystem *system, const char *libraries)
{
    ClaVendors vendors = {find_folder(), g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GDir) listing = vendors.folder ? g_dir_open(vendors.folder, 0, NULL) : NULL;

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(vendors.folder, name, NULL);

        if (g_str_has_suffix(name, ".icd"))
            add_file(&vendors, system, libraries, path);
    }
    return g_memdup2(&vendors, sizeof vendors);
}

void cla_vendors_free(ClaVendors *vendors)
{
    g_free(vendors->folder);
    g_ptr_array_unref(vendors->sdks);
    g_ptr_array_unref(vendors->files);
    g_free(vendors);
}

const char *cla_vendors_find_file(const ClaVendors *vendors, const ClaSdk *sdk)
{
    guint index = 0;

    return g_ptr_array_find(vendors->sdks, sdk, &index) ? vendors->files->pdata[index] : NULL;
}

gboolean cla_vendors_is_in(const char *path, const char *folder)
{
    g_autofree char *own = g_path_get_dirname(path);
    g_autofree char *plain = g_canonicalize_filename(folder, NULL);

    return *path && g_str_equal(own, plain);
}

gboolean cla_vendors_hold(const ClaVendors *vendors, const ClaSdk *sdk)
{
    const char *chosen = get_variable("OCL_ICD_VENDORS");

    if (vendors->folder)
        return cla_vendors_is_in(sdk->icd_file, vendors->folder);
    return chosen && g_str_has_suffix(sdk->icd_file, chosen);
}
