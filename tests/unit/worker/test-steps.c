#include "worker/step.h"

/* Else the next steps would be held to a launch that they never had. */
static void test_a_launch_of_no_steps_is_forgotten(void)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    ClaAttempt attempt = {.status = CLA_STATUS_OK};
    ClaTask task = {.attempt = &attempt, .steps = steps};

    cla_steps_enqueue(&task);
    cla_steps_release(&task, &attempt);
    g_assert_cmpuint(task.uncounted, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worker/steps/none", test_a_launch_of_no_steps_is_forgotten);
    return g_test_run();
}
