#include "base/text.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/run-writer.h"

#include <glib/gstdio.h>

static char *make_run_path(void)
{
    char *path = NULL;

    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    return path;
}

static void test_writer_keeps_to_the_limits(void)
{
    g_autofree char *path = make_run_path();
    g_autoptr(ClaRun) run = cla_run_new();
    g_autoptr(ClaRunWriter) writer = cla_run_writer_create(run, path, NULL);
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    ClaCall *call = cla_call_new();

    /* More values than a line may have, and then the same log on a line that fits. */
    for (gint64 number = 0; call->numbers->len < 2000000;)
        g_array_append_val(call->numbers, number);
    g_ptr_array_add(attempt->calls, call);
    cla_text_take(&attempt->log, g_strnfill(100000, 'x'));
    g_assert_true(cla_run_writer_append(writer, attempt));
    g_ptr_array_set_size(attempt->calls, 0);
    g_assert_true(cla_run_writer_append(writer, attempt));
    g_assert_true(cla_run_writer_append(writer, attempt));

    g_autoptr(ClaRun) read = cla_run_reader_read(path, NULL, NULL);
    ClaAttempt **attempts = (ClaAttempt **) read->attempts->pdata;
    g_assert_cmpuint(read->attempts->len, ==, 3);
    g_assert_cmpstr(attempts[2]->log, ==, attempt->log);
    g_assert_true(attempts[1]->log == attempts[2]->log);
    g_unlink(path);
}

static void test_full_writer(void)
{
    g_autofree char *path = make_run_path();
    g_autoptr(ClaRun) run = cla_run_new();
    g_autofree char *header = cla_record_to_line("run", run);
    g_autofree char *blanks = g_strnfill(CLA_RUN_READER_MAX_LINES - 2000, '\n');
    g_autofree char *text = g_strconcat(header, blanks, NULL);
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    guint count = 0;

    g_assert_true(g_file_set_contents(path, text, -1, NULL));

    g_autoptr(ClaRunWriter) writer = cla_run_writer_reopen(path, FALSE);
    while (count < 3000 && cla_run_writer_append(writer, attempt))
        count++;
    g_assert_false(cla_run_writer_finish(writer, TRUE, NULL));

    g_autoptr(ClaRun) read = cla_run_reader_read(path, NULL, NULL);
    g_assert_cmpuint(read->attempts->len, ==, count);
    g_assert_cmpint(read->ending, ==, CLA_ENDING_STOPPED);
    g_unlink(path);
}

static void test_unreadable_plan(void)
{
    g_autoptr(ClaRun) run = cla_run_new();

    for (guint i = 0; i < 2000; i++)
        g_ptr_array_add(run->system->sdks, cla_sdk_new());
    g_assert_null(cla_run_writer_create(run, "/dev/null", NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/run-writer/writer-keeps-to-the-limits",
                    test_writer_keeps_to_the_limits);
    g_test_add_func("/engine/run-writer/full-writer", test_full_writer);
    g_test_add_func("/engine/run-writer/unreadable-plan", test_unreadable_plan);
    return g_test_run();
}
