#include "engine/doctor/cards.h"

#include "base/file.h"
#include "base/sysfs.h"
#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/doctor/cure.h"
#include "engine/doctor/device-files.h"
#include "engine/doctor/surroundings.h"
#include "present/text/install-hints.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NVIDIA_LIBRARY "libnvidia-opencl.so."
#define DOCKER_NVIDIA "docker run --gpus all -e NVIDIA_DRIVER_CAPABILITIES=compute,utility IMAGE"

typedef struct {
    const ClaSystem *system;
    const ClaGpu *gpu; /* NULL if the bus shows none */
    const ClaSdk *sdk; /* the first that is made for it; or NULL */
    const char *libraries;
    char **files;
    char *cure;
} Patient;

/* Each gives a cause, and leaves its cure with the patient; or NULL. */
typedef char *(*Test)(Patient *patient);

static gboolean is_nvidia(const Patient *patient)
{
    return g_str_equal(patient->gpu->maker, "nvidia") &&
           !g_str_equal(patient->gpu->driver, "nouveau");
}

static char *test_kernel_driver(Patient *patient)
{
    const char *maker = patient->gpu->maker;

    if (*patient->gpu->driver)
        return NULL;
    patient->cure =
        g_str_equal(maker, "intel")
            ? cla_cure_as_root("modprobe -a", "i915", "xe")
            : cla_cure_as_root("modprobe", g_str_equal(maker, "amd") ? "amdgpu" : "nvidia", NULL);
    return g_strdup(_("It has no kernel driver."));
}

static char *blame_absence(Patient *patient)
{
    ClaSurroundings surroundings = cla_surroundings_find();

    if (surroundings == CLA_SURROUNDINGS_FLATPAK)
        return g_strdup(_("A Flatpak does not get the system’s SDKs, and its runtime has none for "
                          "this GPU."));
    if (surroundings == CLA_SURROUNDINGS_CONTAINER && is_nvidia(patient) &&
        g_getenv("NVIDIA_VISIBLE_DEVICES")) {
        patient->cure = g_strdup(DOCKER_NVIDIA);
        return g_strdup(_("This container was started without NVIDIA’s libraries for computing."));
    }
    patient->cure = cla_install_hints_command(patient->system, patient->gpu);
    return g_strdup(patient->cure ? _("No SDK for it is installed.")
                                  : _("No SDK for it is installed; its maker has one."));
}

/* The library's file is named for its version. */
static char *test_nvidia_version(Patient *patient)
{
    g_autofree char *folder = cla_sysfs_path("module/nvidia");
    g_autofree char *module = cla_file_read_attribute(folder, "version");
    g_autofree char *path = cla_library_find(patient->libraries, patient->sdk->library);
    g_autofree char *file = path ? realpath(path, NULL) : NULL;
    const char *name = file ? strstr(file, NVIDIA_LIBRARY) : NULL;
    const char *version = name ? name + strlen(NVIDIA_LIBRARY) : "";

    if (!*module || !strchr(version, '.') || g_str_equal(version, module))
        return NULL;
    return g_strdup_printf(_("NVIDIA’s library has version %s and its kernel module %s, which must "
                             "be the same. After an update, the old module stays until a restart."),
                           version, module);
}

static char *test_closed_files(Patient *patient)
{
    const char *user = g_get_user_name();
    char **file = patient->files;

    while (*file && (!g_file_test(*file, G_FILE_TEST_EXISTS) || access(*file, R_OK | W_OK) == 0))
        file++;
    if (!*file)
        return NULL;
    /* That is a control group's refusal, and not the file's. */
    if (errno == EPERM)
        return g_strdup_printf(_("This job or container is not given %s."), *file);

    g_autofree char *group = cla_device_files_find_group(*file);
    if (group && cla_device_files_admit(*file, user)) {
        g_autofree char *quoted = cla_text_quote(group);

        patient->cure = g_strconcat("newgrp ", quoted, NULL);
        return g_strdup_printf(_("You have joined the group “%s”, which may open %s, but that "
                                 "counts only from your next login."),
                               group, *file);
    }
    patient->cure = cla_device_files_cure(*file, user);
    if (!group)
        return g_strdup_printf(_("You may not open %s."), *file);
    return g_strdup_printf(_("You may not open %s. Join the group “%s”, and log in again."), *file,
                           group);
}

static char *test_generation(Patient *patient)
{
    if (!cla_install_hints_has_dropped(patient->sdk, patient->gpu))
        return NULL;
    patient->cure = cla_install_hints_command(patient->system, patient->gpu);
    return g_strdup_printf(_("Current versions of “%s” have dropped this generation."),
                           patient->sdk->id);
}

static char *test_missing_files(Patient *patient)
{
    ClaSurroundings surroundings = cla_surroundings_find();
    char **file = patient->files;

    while (*file && g_file_test(*file, G_FILE_TEST_EXISTS))
        file++;
    if (!*file)
        return NULL;
    if (surroundings == CLA_SURROUNDINGS_FLATPAK) {
        g_autofree char *id = cla_text_quote(g_getenv("FLATPAK_ID"));

        patient->cure = g_strconcat("flatpak override --user --device=all ", id, NULL);
        return g_strdup_printf(_("This Flatpak is not given %s."), *file);
    }
    if (surroundings == CLA_SURROUNDINGS_CONTAINER) {
        g_autofree char *devices = g_strjoinv(" --device ", patient->files);

        patient->cure = is_nvidia(patient)
                            ? g_strdup(DOCKER_NVIDIA)
                            : g_strdup_printf("docker run --device %s IMAGE", devices);
        return g_strdup_printf(_("This container was started without %s."), *file);
    }
    patient->cure = is_nvidia(patient) ? cla_cure_as_root("nvidia-modprobe -u -c=0", NULL, NULL)
                                       : cla_cure_as_root("udevadm trigger", NULL, NULL);
    return g_strdup_printf(_("Its SDK needs %s, which is missing."), *file);
}

static char *give_up(Patient *patient)
{
    patient->cure = cla_install_hints_command(patient->system, patient->gpu);
    return g_strdup_printf(_("“%s” is installed, but does not list it; the cause is not known."),
                           patient->sdk->id);
}

/* A container shows all the host's cards on its bus. */
static gboolean is_only_the_hosts(const Patient *patient)
{
    if (patient->sdk || !*patient->gpu->driver || patient->system->contexts->len == 0 ||
        cla_surroundings_find() != CLA_SURROUNDINGS_CONTAINER)
        return FALSE;
    if (is_nvidia(patient))
        return !g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS) &&
               !g_getenv("NVIDIA_VISIBLE_DEVICES");
    return !*patient->files || !g_file_test(*patient->files, G_FILE_TEST_EXISTS);
}

/* Many a machine has a small GPU beside the one that matters. */
static void examine(ClaCheckup *checkup, const ClaGpu *gpu)
{
    static const Test tests[] = {test_nvidia_version, test_closed_files, test_generation,
                                 test_missing_files, give_up};
    const ClaSystem *system = checkup->viewpoint.system;
    g_autoptr(GPtrArray) sdks = cla_install_hints_list_sdks(system, gpu);
    const ClaSdk *sdk = sdks->len > 0 ? sdks->pdata[0] : NULL;
    g_auto(GStrv) files = cla_device_files_list(sdk, gpu->address);
    Patient patient = {system, gpu, sdk, checkup->libraries, .files = files};
    g_autofree char *cause = NULL;
    ClaSeverity severity =
        cla_checkup_has_card(system->contexts) ? CLA_SEVERITY_WARNING : CLA_SEVERITY_PROBLEM;

    if (sdk && cla_checkup_raise(checkup, sdk->id, severity))
        return;
    if (is_only_the_hosts(&patient)) {
        cla_checkup_report(checkup, CLA_SEVERITY_NOTE, "", NULL,
                           _("The host has the %s at %s. To use it, this container needs its files "
                             "in /dev, and an SDK."),
                           gpu->name, gpu->address);
        return;
    }
    cause = test_kernel_driver(&patient);
    if (!cause && !sdk)
        cause = blame_absence(&patient);
    for (guint i = 0; sdk && !cause; i++)
        cause = tests[i](&patient);

    g_autofree char *lack =
        g_strdup_printf(_("No SDK offers the %s at %s."), gpu->name, gpu->address);
    cla_checkup_report(checkup, severity, "", patient.cure, "%s %s", lack, cause);
}

/* A GPU that is part of the processor's chip, or that of WSL, is not on the bus. */
static void examine_without_bus(ClaCheckup *checkup)
{
    g_auto(GStrv) files = cla_device_files_list(NULL, NULL);
    Patient patient = {.files = files};
    g_autofree char *cause = test_closed_files(&patient);

    if (cause)
        cla_checkup_report(checkup, CLA_SEVERITY_WARNING, "", patient.cure, "%s", cause);
    else if (cla_surroundings_find() == CLA_SURROUNDINGS_WSL)
        cla_checkup_report(checkup, CLA_SEVERITY_WARNING, "", NULL, "%s",
                           _("This is WSL, where no SDK offers a GPU. NVIDIA’s driver has no "
                             "OpenCL there; run the program in Windows itself."));
}

void cla_cards_examine(ClaCheckup *checkup)
{
    const ClaSystem *system = checkup->viewpoint.system;

    if (checkup->hides_card)
        return;
    for (guint i = 0; i < system->unserved->len; i++)
        examine(checkup, system->unserved->pdata[i]);
    if (system->unserved->len == 0 && !cla_checkup_has_card(system->contexts))
        examine_without_bus(checkup);
}
