#include "worker/scratch.h"

#include "model/protocol.h"

#include <fcntl.h>
#include <unistd.h>

static int users_folder = -1;

void cla_scratch_enter(void)
{
    const char *folder = g_getenv(CLA_PROTOCOL_SCRATCH_VARIABLE);

    if (users_folder < 0)
        users_folder = open(".", O_PATH | O_CLOEXEC);
    if (folder && users_folder >= 0 && chdir(folder) != 0)
        g_debug("There is no scratch folder");
}

void cla_scratch_leave(void)
{
    if (users_folder >= 0 && fchdir(users_folder) != 0)
        g_debug("The user’s folder is closed");
}
