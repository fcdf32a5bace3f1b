#include "engine/stress/mark.h"

#include "base/file-lock.h"
#include "base/file.h"
#include "engine/storage/run-reader.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

#define BOOT_ID "/proc/sys/kernel/random/boot_id"

/* Its file holds a line with the id of the boot, and then the run's path. */
struct ClaStressMark {
    char *path;
    int fd; /* locked */
};

/* Machines may share a home. */
static char *name_folder(void)
{
    g_autofree char *host = g_uri_escape_string(g_get_host_name(), NULL, FALSE);

    return g_build_filename(g_get_user_data_dir(), "clarena", "under-load", host, NULL);
}

ClaStressMark *cla_stress_mark_new(const char *path)
{
    g_return_val_if_fail(path != NULL, NULL);

    g_autofree char *folder = name_folder();
    g_autofree char *boot = cla_file_read_attribute(BOOT_ID, NULL);
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *text = g_strjoin("\n", boot, whole_path, NULL);
    g_autoptr(ClaStressMark) mark = g_new(ClaStressMark, 1);

    g_mkdir_with_parents(folder, 0700);
    mark->path = g_build_filename(folder, "XXXXXX", NULL);
    mark->fd = g_mkstemp_full(mark->path, O_WRONLY | O_CLOEXEC, 0600);
    if (mark->fd < 0 || !cla_file_lock_take(mark->fd) || write(mark->fd, text, strlen(text)) < 0 ||
        fsync(mark->fd) != 0)
        return NULL;
    return g_steal_pointer(&mark);
}

void cla_stress_mark_free(ClaStressMark *mark)
{
    if (mark->fd >= 0) {
        g_unlink(mark->path);
        close(mark->fd);
    }
    g_free(mark->path);
    g_free(mark);
}

/* NULL unless the file at @path holds a stress test that broke off. */
static ClaRun *read_lost_run(const char *path)
{
    g_autoptr(GError) damage = NULL;
    g_autoptr(ClaRun) run =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? cla_run_reader_read(path, &damage, NULL) : NULL;

    if (!run || run->ending != CLA_ENDING_INTERRUPTED || !cla_plan_kind(run->plan)->risks_machine)
        return NULL;
    return g_steal_pointer(&run);
}

static void collect(const char *mark, GArray *lost)
{
    g_autofree char *boot = cla_file_read_attribute(BOOT_ID, NULL);
    g_autofree char *text = NULL;

    /* An empty one may be about to be locked. */
    if (!g_file_get_contents(mark, &text, NULL, NULL) || !strchr(text, '\n') ||
        cla_file_lock_is_held(mark))
        return;

    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    ClaRun *run = read_lost_run(lines[1]);
    if (run)
        g_array_append_vals(
            lost, &(ClaLostTest){run, g_strdup(lines[1]), !g_str_equal(lines[0], boot)}, 1);
    g_unlink(mark);
}

static void clear_lost_test(gpointer test)
{
    g_free(((ClaLostTest *) test)->path);
    cla_record_unref(((ClaLostTest *) test)->run);
}

GArray *cla_stress_marks_collect(void)
{
    g_autofree char *folder = name_folder();
    g_autoptr(GDir) marks = g_dir_open(folder, 0, NULL);
    GArray *lost = g_array_new(FALSE, FALSE, sizeof(ClaLostTest));

    g_array_set_clear_func(lost, clear_lost_test);
    for (const char *name; marks && (name = g_dir_read_name(marks));) {
        g_autofree char *mark = g_build_filename(folder, name, NULL);

        collect(mark, lost);
    }
    return lost;
}
