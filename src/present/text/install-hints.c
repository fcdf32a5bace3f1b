#include "present/text/install-hints.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* The PCI ids of Intel's Gen8 to Gen11. */
#define LEGACY_INTEL "^8086:(16|19|22b|318|3e|45|4e|59|5a8|87c|8a|9b)"

/* Ubuntu is like Debian, so it comes first; Debian is the default. */
static const char *const distributions[] = {"ubuntu", "fedora", "arch"};

typedef struct {
    const char *hardware;
    const char *maker;
    const char *library; /* part of its name */
    const char *packages[G_N_ELEMENTS(distributions) + 1];
} Hint;

static const Hint hints[] = {
    {N_("the CPU"), "cpu", "pocl", {"pocl-opencl-icd", "pocl", "pocl", "pocl-opencl-icd"}},
    {N_("an AMD GPU"),
     "amd",
     "amdocl",
     {"rocm-opencl-icd", "rocm-opencl", "rocm-opencl-runtime", "rocm-opencl-icd"}},
    {N_("an Intel GPU"),
     "intel",
     "igdrcl",
     {"intel-opencl-icd", "intel-opencl", "intel-compute-runtime", "intel-opencl-icd"}},
    {N_("an NVIDIA GPU"),
     "nvidia",
     "nvidia-opencl",
     {"libnvidia-compute-NNN", "xorg-x11-drv-nvidia-cuda-libs", "opencl-nvidia",
      "nvidia-opencl-icd"}},
    {N_("any GPU that Mesa drives"),
     NULL,
     "RusticlOpenCL",
     {"mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa", "mesa-opencl-icd"}},
};

static const char *find_package(const Hint *hint)
{
    g_autofree char *id = g_get_os_info(G_OS_INFO_KEY_ID);
    g_autofree char *like = g_get_os_info("ID_LIKE");
    g_autofree char *release = g_get_os_info(G_OS_INFO_KEY_VERSION_CODENAME);
    g_autofree char *names = g_strjoin(" ", id ? id : "", like, NULL);
    guint distribution = 0;

    if (g_strcmp0(hint->maker, "amd") == 0 && g_strcmp0(release, "bookworm") == 0)
        return _("ROCm from AMD’s own repository");
    while (distribution < G_N_ELEMENTS(distributions) &&
           !strstr(names, distributions[distribution]))
        distribution++;
    return hint->packages[distribution];
}

GStrv cla_install_hints_list(void)
{
    GStrv lines = g_new0(char *, G_N_ELEMENTS(hints) + 1);

    for (guint i = 0; i < G_N_ELEMENTS(hints); i++)
        lines[i] = g_strdup_printf(_("For %s, install %s."), _(hints[i].hardware),
                                   find_package(&hints[i]));
    return lines;
}

/* An NVIDIA card has either its maker's kernel driver or Mesa's. */
static gboolean can_serve(const Hint *hint, const ClaGpu *gpu)
{
    if (g_str_equal(gpu->driver, "nouveau"))
        return !hint->maker;
    return hint->maker ? g_str_equal(hint->maker, gpu->maker) : !g_str_equal(gpu->maker, "nvidia");
}

static const ClaSdk *find_sdk(const ClaSystem *system, const Hint *hint)
{
    for (guint i = 0; i < system->sdks->len; i++)
        if (strstr(((const ClaSdk *) system->sdks->pdata[i])->library, hint->library))
            return system->sdks->pdata[i];
    return NULL;
}

char *cla_install_hints_for_gpu(const ClaSystem *system, const ClaGpu *gpu)
{
    g_autoptr(GPtrArray) packages = g_ptr_array_new();
    GString *text = g_string_new(NULL);

    cla_text_add_sentence(text, _("No SDK offers the %s at %s."), gpu->name, gpu->address);
    for (const Hint *hint = hints; hint < hints + G_N_ELEMENTS(hints); hint++) {
        const ClaSdk *sdk = find_sdk(system, hint);

        if (can_serve(hint, gpu) && sdk)
            cla_text_add_sentence(text, _("“%s” is installed, but does not list it."), sdk->id);
        else if (can_serve(hint, gpu))
            g_ptr_array_add(packages, (gpointer) find_package(hint));
    }
    if (packages->len == 1)
        cla_text_add_sentence(text, _("Install %s."), (char *) packages->pdata[0]);
    else if (packages->len > 1)
        cla_text_add_sentence(text, _("Install %s or %s."), (char *) packages->pdata[0],
                              (char *) packages->pdata[1]);
    if (g_regex_match_simple(LEGACY_INTEL, gpu->id, 0, 0))
        cla_text_add_sentence(text, "%s",
                              _("Intel’s current SDK has dropped this generation; its legacy one "
                                "is intel-opencl-icd-legacy1."));
    if (!*gpu->driver)
        cla_text_add_sentence(text, "%s", _("It has no kernel driver either."));
    return g_string_free(text, FALSE);
}
