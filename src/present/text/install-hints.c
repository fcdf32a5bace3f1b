#include "present/text/install-hints.h"

#include "base/file.h"
#include "base/sysfs.h"
#include "base/text.h"
#include "present/text/packages.h"

#include <glib/gi18n.h>
#include <string.h>

/* The PCI ids of Intel's Gen8 to Gen11, and of AMD's gfx8: Tonga, Fiji and Polaris. */
#define LEGACY_INTEL "^8086:(16|19|22b|318|3e|45|4e|59|5a8|87c|8a|9b)"
#define LEGACY_AMD "^1002:(67[c-f]|69[23489]|6fdf|730)"

typedef struct {
    const char *maker;   /* NULL for Mesa */
    const char *library; /* part of its name */
    const char *dropped;
    ClaPackage package;
    ClaPackage legacy; /* for those; CLA_PACKAGE_COUNT if there is none */
} Hint;

static const Hint hints[] = {
    {"amd", "amdocl", LEGACY_AMD, CLA_PACKAGE_ROCM, CLA_PACKAGE_COUNT},
    {"intel", "igdrcl", LEGACY_INTEL, CLA_PACKAGE_INTEL, CLA_PACKAGE_INTEL_LEGACY},
    {"nvidia", "nvidia-opencl", .package = CLA_PACKAGE_NVIDIA},
    {NULL, "RusticlOpenCL", .package = CLA_PACKAGE_MESA},
};

/* An NVIDIA card has either its maker's kernel driver or Mesa's. */
static gboolean can_serve(const Hint *hint, const ClaGpu *gpu)
{
    if (g_str_equal(gpu->driver, "nouveau"))
        return !hint->maker;
    return hint->maker ? g_str_equal(hint->maker, gpu->maker) : !g_str_equal(gpu->maker, "nvidia");
}

static gboolean has_dropped(const Hint *hint, const ClaGpu *gpu)
{
    return hint->dropped && g_regex_match_simple(hint->dropped, gpu->id, 0, 0);
}

static ClaSdk *find_sdk(const ClaSystem *system, const Hint *hint)
{
    for (guint i = 0; i < system->sdks->len; i++)
        if (strstr(((const ClaSdk *) system->sdks->pdata[i])->library, hint->library))
            return system->sdks->pdata[i];
    return NULL;
}

GPtrArray *cla_install_hints_list_sdks(const ClaSystem *system, const ClaGpu *gpu)
{
    GPtrArray *sdks = g_ptr_array_new();

    for (const Hint *hint = hints; hint < hints + G_N_ELEMENTS(hints); hint++)
        if (can_serve(hint, gpu) && find_sdk(system, hint))
            g_ptr_array_add(sdks, find_sdk(system, hint));
    return sdks;
}

gboolean cla_install_hints_has_dropped(const ClaSdk *sdk, const ClaGpu *gpu)
{
    for (const Hint *hint = hints; hint < hints + G_N_ELEMENTS(hints); hint++)
        if (strstr(sdk->library, hint->library) && has_dropped(hint, gpu))
            return TRUE;
    return FALSE;
}

/* Where one package has all generations, to install it again would be no help. */
static gboolean is_apart(const Hint *hint)
{
    g_autofree char *current = cla_package_name(hint->package, NULL);
    g_autofree char *legacy = cla_package_name(hint->legacy, NULL);

    return g_strcmp0(current, legacy) != 0;
}

char *cla_install_hints_command(const ClaSystem *system, const ClaGpu *gpu)
{
    g_autofree char *module = cla_sysfs_path("module/nvidia");
    g_autofree char *series = cla_file_read_attribute(module, "version");
    char *command = NULL;

    series[strspn(series, "0123456789")] = '\0';
    for (const Hint *hint = hints; !command && hint < hints + G_N_ELEMENTS(hints); hint++) {
        gboolean old = has_dropped(hint, gpu);
        ClaPackage package = old ? hint->legacy : hint->package;

        if (can_serve(hint, gpu) && package != CLA_PACKAGE_COUNT &&
            (!find_sdk(system, hint) || (old && is_apart(hint))))
            command = cla_package_command(package, series, FALSE);
    }
    return command;
}

char *cla_install_hints_for_gpu(const ClaSystem *system, const ClaGpu *gpu)
{
    g_autoptr(GPtrArray) sdks = cla_install_hints_list_sdks(system, gpu);
    g_autofree char *command = sdks->len == 0 ? cla_install_hints_command(system, gpu) : NULL;
    GString *text = g_string_new(NULL);

    cla_text_add_sentence(text, _("No SDK offers the %s at %s."), gpu->name, gpu->address);
    for (guint i = 0; i < sdks->len; i++)
        cla_text_add_sentence(text, _("“%s” is installed, but does not list it."),
                              ((const ClaSdk *) sdks->pdata[i])->id);
    if (command)
        cla_text_add_sentence(text, _("Install %s."), strrchr(command, ' ') + 1);
    if (!*gpu->driver)
        cla_text_add_sentence(text, "%s", _("It has no kernel driver either."));
    return g_string_free(text, FALSE);
}
