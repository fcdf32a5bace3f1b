#include "base/text.h"
#include "samples.h"

static void test_copy(void)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();
    ClaCall *call = cla_call_new();

    cla_text_set(&attempt->job->options, " -DX=\"a  b\" ");
    cla_text_take(&attempt->log, g_strnfill(100000, 'x'));
    g_ptr_array_add(attempt->calls, call);

    g_autoptr(ClaAttempt) first = cla_record_copy(attempt);
    g_autoptr(ClaAttempt) second = cla_record_copy(attempt);
    g_assert_cmpstr(first->job->options, ==, " -DX=\"a  b\" ");
    g_assert_true(first->log == second->log);

    cla_text_set(&first->log, "");
    g_array_set_size(((ClaCall *) first->calls->pdata[0])->numbers, 1);
    g_assert_cmpstr(second->log, ==, attempt->log);
    g_assert_cmpuint(call->numbers->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/record/copy", test_copy);
    return g_test_run();
}
