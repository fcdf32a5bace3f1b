#include "engine/supervisor/deadline.h"

static void test_deadlines(void)
{
    ClaAnnouncement small = {.stage = CLA_STAGE_LAUNCH, .work = 1000};
    ClaAnnouncement large = {.stage = CLA_STAGE_LAUNCH, .work = 1e12};
    ClaAnnouncement ours = {.stage = CLA_STAGE_VERIFY, .ours = TRUE};

    g_assert_cmpfloat(cla_deadline_seconds(&small, &(ClaDeadlineConfig){0}), <, 60);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){0}), >, 1000);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){.predicted = 0.03}), <, 60);
    g_assert_cmpfloat(cla_deadline_seconds(&large, &(ClaDeadlineConfig){.cap = 2}), ==, 2);
    g_assert_cmpfloat(cla_deadline_seconds(&ours, &(ClaDeadlineConfig){.cap = 2}), >, 60);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/deadline/deadlines", test_deadlines);
    return g_test_run();
}
