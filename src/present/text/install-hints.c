#include "present/text/install-hints.h"

#include <glib/gi18n.h>
#include <string.h>

/* Ubuntu is like Debian, so it comes first; Debian is the default. */
static const char *const distributions[] = {"ubuntu", "fedora", "arch"};

static const struct {
    const char *hardware;
    const char *packages[G_N_ELEMENTS(distributions) + 1];
} hints[CLA_INSTALL_HINTS] = {
    {N_("the CPU"), {"pocl-opencl-icd", "pocl", "pocl", "pocl-opencl-icd"}},
    {N_("an AMD GPU"),
     {"rocm-opencl-icd", "rocm-opencl", "rocm-opencl-runtime", "rocm-opencl-icd"}},
    {N_("an Intel GPU"),
     {"intel-opencl-icd", "intel-opencl", "intel-compute-runtime", "intel-opencl-icd"}},
    {N_("an NVIDIA GPU"),
     {"libnvidia-compute-NNN", "xorg-x11-drv-nvidia-cuda-libs", "opencl-nvidia",
      "nvidia-opencl-icd"}},
    {N_("any GPU that Mesa drives"),
     {"mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa", "mesa-opencl-icd"}},
};

const char *cla_install_hardware(guint index)
{
    return _(hints[index].hardware);
}

const char *cla_install_package(guint index)
{
    g_autofree char *id = g_get_os_info(G_OS_INFO_KEY_ID);
    g_autofree char *like = g_get_os_info("ID_LIKE");
    g_autofree char *names = g_strjoin(" ", id ? id : "", like, NULL);
    guint distribution = 0;

    while (distribution < G_N_ELEMENTS(distributions) &&
           !strstr(names, distributions[distribution]))
        distribution++;
    return hints[index].packages[distribution];
}
