#include "engine/doctor/device-files.h"

#include "base/sysfs.h"
#include "base/text.h"
#include "engine/discovery/pci.h"
#include "engine/doctor/cure.h"

#include <glib-unix.h>
#include <grp.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#define MOST_GROUPS 1024
#define MOST_ENTRIES 64
#define GROUP_BYTES 65536
#define GROUP_MAY (S_IRGRP | S_IWGRP)
#define OTHERS_MAY (S_IROTH | S_IWOTH)

GStrv cla_device_files_list(const ClaSdk *sdk, const char *address)
{
    if (sdk && strstr(sdk->library, "nvidia"))
        return g_strdupv((char *[]){"/dev/nvidiactl", "/dev/nvidia-uvm", NULL});

    g_autofree char *card = address ? cla_pci_find_folder(address) : NULL;
    g_auto(GStrv) nodes = card ? cla_sysfs_find(card, "drm/renderD*") : NULL;
    GStrv files = nodes && *nodes ? g_new0(char *, 1) : cla_sysfs_find("/dev/dri", "renderD*");

    for (char **node = nodes; node && *node; node++) {
        g_autofree char *path = g_strconcat("/dev/dri", strrchr(*node, '/'), NULL);

        cla_text_append(&files, path);
    }
    if (sdk && strstr(sdk->library, "amdocl"))
        cla_text_append(&files, "/dev/kfd");
    return files;
}

static gboolean has_entry(const char *path, uid_t user)
{
    struct {
        struct posix_acl_xattr_header header;
        struct posix_acl_xattr_entry entries[MOST_ENTRIES];
    } list = {0};

    getxattr(path, "system.posix_acl_access", &list, sizeof list);
    for (guint i = 0; i < MOST_ENTRIES; i++)
        if (GUINT16_FROM_LE(list.entries[i].e_tag) == ACL_USER &&
            GUINT32_FROM_LE(list.entries[i].e_id) == user)
            return (GUINT16_FROM_LE(list.entries[i].e_perm) & ACL_WRITE) != 0;
    return FALSE;
}

gboolean cla_device_files_admit(const char *path, const char *user)
{
    g_autofree struct passwd *account = g_unix_get_passwd_entry(user, NULL);
    gid_t groups[MOST_GROUPS];
    int count = MOST_GROUPS;
    struct stat status;

    if (!account || stat(path, &status) != 0)
        return FALSE;
    if (status.st_uid == account->pw_uid)
        return (status.st_mode & S_IWUSR) != 0;
    if (has_entry(path, account->pw_uid))
        return TRUE;
    if (getgrouplist(user, account->pw_gid, groups, &count) < 0)
        count = 0;
    for (int i = 0; i < count; i++)
        if (groups[i] == status.st_gid)
            return (status.st_mode & GROUP_MAY) == GROUP_MAY;
    return (status.st_mode & OTHERS_MAY) == OTHERS_MAY;
}

char *cla_device_files_find_group(const char *path)
{
    g_autofree char *room = g_malloc(GROUP_BYTES);
    struct group storage;
    struct group *group = NULL;
    struct stat status;

    if (stat(path, &status) == 0 && status.st_gid != 0 && (status.st_mode & GROUP_MAY) == GROUP_MAY)
        getgrgid_r(status.st_gid, &storage, room, GROUP_BYTES, &group);
    return group ? g_strdup(group->gr_name) : NULL;
}

char *cla_device_files_cure(const char *path, const char *user)
{
    g_autofree char *group = cla_device_files_find_group(path);
    g_autofree char *entry = g_strdup_printf("u:%s:rw", user);

    return group ? cla_cure_as_root("usermod -aG", group, user)
                 : cla_cure_as_root("setfacl -m", entry, path);
}
