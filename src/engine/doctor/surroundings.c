#include "engine/doctor/surroundings.h"

#include <glib.h>
#include <string.h>
#include <sys/utsname.h>

ClaSurroundings cla_surroundings_find(void)
{
    struct utsname kernel;

    if (g_getenv("FLATPAK_ID"))
        return CLA_SURROUNDINGS_FLATPAK;
    if (g_getenv("WSL_DISTRO_NAME") || (uname(&kernel) == 0 && strstr(kernel.release, "WSL2")))
        return CLA_SURROUNDINGS_WSL;
    if (g_getenv("container") || g_file_test("/.dockerenv", G_FILE_TEST_EXISTS) ||
        g_file_test("/run/.containerenv", G_FILE_TEST_EXISTS))
        return CLA_SURROUNDINGS_CONTAINER;
    return CLA_SURROUNDINGS_NONE;
}
