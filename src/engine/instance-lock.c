#include "engine/instance-lock.h"

#include <fcntl.h>
#include <unistd.h>

/* Each holds a shared lock on this byte of the temporary folder itself. That needs no file, which
 * could go stale or belong to another user, and hosts that share a home do not share it. */
#define PLACE 0x636C61

static struct flock describe_lock(short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = PLACE, .l_len = 1};
}

int cla_instance_lock_take(void)
{
    int fd = open(g_get_tmp_dir(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct flock lock = describe_lock(F_RDLCK);

    if (fd >= 0)
        fcntl(fd, F_OFD_SETLK, &lock);
    return fd;
}

void cla_instance_lock_release(int instance_lock)
{
    if (instance_lock >= 0)
        close(instance_lock);
}

gboolean cla_instance_lock_has_others(int instance_lock)
{
    struct flock lock = describe_lock(F_WRLCK);

    return instance_lock >= 0 && fcntl(instance_lock, F_OFD_GETLK, &lock) == 0 &&
           lock.l_type != F_UNLCK;
}
