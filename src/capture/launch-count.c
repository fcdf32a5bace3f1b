#include "capture/launch-count.h"

#include "capture/kernel-file.h"
#include "capture/objects.h"
#include "capture/text.h"

#include <stdatomic.h>
#include <unistd.h>

typedef struct Count {
    ClaDigest key;
    char *file;
    pid_t owner; /* a child that is forked has a copy */
    atomic_ullong launches;
    struct Count *next;
} Count;

static _Atomic(Count *) counts;

static ClaDigest name_count(ClaDigest key)
{
    return cla_digest_add(key, "count");
}

void cla_launch_count_start(ClaDigest key, const char *file)
{
    Count *count = cla_allocate(1, sizeof *count);

    *count = (Count){key, cla_copy(file, strlen(file)), getpid(), 1, counts};
    while (!atomic_compare_exchange_weak(&counts, &count->next, count))
        continue;
    cla_objects_remember(name_count(key), count);
}

void cla_launch_count_add(ClaDigest key)
{
    Count *count = cla_objects_recall(name_count(key));

    if (count)
        count->launches++;
}

__attribute__((destructor)) static void write_counts(void)
{
    for (const Count *count = counts; count; count = count->next) {
        ClaFolder folder;

        if (count->launches == 1 || count->owner != getpid() || !cla_folder_lock(&folder))
            continue;

        CLA_AUTOFREE char *line =
            cla_format("launches: %llu\n", (unsigned long long) count->launches);

        cla_kernel_file_extend_test(&folder, count->file,
                                    &(ClaTestPart){count->key.hex, .lines = line});
        cla_folder_unlock(&folder);
    }
}
