#include "present/text/packages.h"

#include <string.h>
#include <unistd.h>

#define PACKAGE(name) [CLA_PACKAGE_##name]
#define APT "apt install", "apt install --reinstall"

typedef struct {
    const char *pattern; /* for "ID CODENAME like ID_LIKE" */
    const char *install;
    const char *reinstall;
    const char *names[CLA_PACKAGE_COUNT]; /* a # stands for the number */
} Distribution;

/* A name comes from the first that matches and has one. What is built on Ubuntu counts as that. */
static const Distribution distributions[] = {
    {"^(debian|ubuntu) (bookworm|jammy|noble) ", APT, {PACKAGE(INTEL_LEGACY) = "intel-opencl-icd"}},
    {"^ubuntu (questing|resolute) ", APT, {PACKAGE(INTEL_LEGACY) = "intel-opencl-icd-legacy"}},
    {"^debian bookworm |^ubuntu ", APT, {PACKAGE(INTEL) = "intel-opencl-icd"}},
    {"^debian (trixie|forky) |^ubuntu (noble|plucky|questing|resolute) ",
     APT,
     {PACKAGE(ROCM) = "rocm-opencl-icd"}},
    {"^ubuntu ", APT, {PACKAGE(NVIDIA) = "libnvidia-compute-#"}},
    {"^debian ", APT, {PACKAGE(NVIDIA) = "nvidia-opencl-icd"}},
    {"^(debian|ubuntu) | like .*\\bdebian\\b",
     APT,
     {PACKAGE(LOADER) = "ocl-icd-libopencl1", PACKAGE(LOADER_LINK) = "ocl-icd-opencl-dev",
      PACKAGE(POCL) = "pocl-opencl-icd", PACKAGE(MESA) = "mesa-opencl-icd",
      PACKAGE(LINKER) = "binutils", PACKAGE(LIBGCC) = "gcc", PACKAGE(LIBC) = "libc6-dev",
      PACKAGE(LIBCLC) = "libclc-#", PACKAGE(CLANG_HEADERS) = "libclang-common-#-dev",
      PACKAGE(POCL_FILES) = "libpocl2-common"}},
    {"^fedora ",
     "dnf install",
     "dnf install",
     {PACKAGE(LOADER) = "ocl-icd", PACKAGE(LOADER_LINK) = "ocl-icd-devel", PACKAGE(POCL) = "pocl",
      PACKAGE(ROCM) = "rocm-opencl", PACKAGE(INTEL) = "intel-opencl",
      PACKAGE(MESA) = "mesa-libOpenCL", PACKAGE(LINKER) = "binutils", PACKAGE(LIBGCC) = "gcc",
      PACKAGE(LIBC) = "glibc-devel", PACKAGE(LIBCLC) = "libclc"}},
    {"^arch | like .*\\barch\\b",
     "pacman -S",
     "pacman -S",
     {PACKAGE(LOADER) = "ocl-icd", PACKAGE(LOADER_LINK) = "ocl-icd", PACKAGE(POCL) = "pocl",
      PACKAGE(ROCM) = "rocm-opencl-runtime", PACKAGE(INTEL) = "intel-compute-runtime",
      PACKAGE(NVIDIA) = "opencl-nvidia", PACKAGE(MESA) = "opencl-mesa",
      PACKAGE(LINKER) = "binutils", PACKAGE(LIBGCC) = "gcc", PACKAGE(LIBC) = "glibc",
      PACKAGE(LIBCLC) = "libclc", PACKAGE(CLANG_HEADERS) = "clang", PACKAGE(POCL_FILES) = "pocl"}},
};

static const Distribution *find(ClaPackage package)
{
    g_autofree char *ubuntu = g_get_os_info("UBUNTU_CODENAME");
    g_autofree char *id = ubuntu ? g_strdup("ubuntu") : g_get_os_info(G_OS_INFO_KEY_ID);
    g_autofree char *release =
        ubuntu ? g_strdup(ubuntu) : g_get_os_info(G_OS_INFO_KEY_VERSION_CODENAME);
    g_autofree char *like = g_get_os_info("ID_LIKE");
    g_autofree char *own =
        g_strdup_printf("%s %s like %s", id ? id : "", release ? release : "", like ? like : "");

    for (guint i = 0; i < G_N_ELEMENTS(distributions); i++)
        if (distributions[i].names[package] &&
            g_regex_match_simple(distributions[i].pattern, own, G_REGEX_RAW, 0))
            return &distributions[i];
    return NULL;
}

char *cla_package_name(ClaPackage package, const char *number)
{
    const Distribution *distribution = find(package);

    if (!distribution || (strchr(distribution->names[package], '#') && !(number && *number)))
        return NULL;

    g_auto(GStrv) parts = g_strsplit(distribution->names[package], "#", -1);
    return g_strjoinv(number, parts);
}

char *cla_package_command(ClaPackage package, const char *number, gboolean again)
{
    const Distribution *distribution = find(package);
    g_autofree char *name = cla_package_name(package, number);

    if (!distribution || !name)
        return NULL;
    return g_strdup_printf("%s%s %s", geteuid() == 0 ? "" : "sudo ",
                           again ? distribution->reinstall : distribution->install, name);
}
