#include "engine/supervisor/sdk-sandbox.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static void test_a_large_cache_is_emptied_but_not_summed_each_time(void)
{
    g_autoptr(ClaSdk) sdk = cla_sdk_new();
    g_autoptr(ClaSdkSandbox) sandbox = cla_sdk_sandbox_new(sdk, TRUE, NULL);
    g_autofree char *large = g_build_filename(cla_sdk_sandbox_folder(sandbox), "cache/large", NULL);
    g_autofree char *stamp = g_build_filename(cla_sdk_sandbox_folder(sandbox), "summed", NULL);

    g_assert_true(g_file_set_contents(large, "small", -1, NULL));
    cla_sdk_sandbox_bound_cache(sandbox);
    g_assert_cmpint(truncate(large, 513 << 20), ==, 0);
    cla_sdk_sandbox_bound_cache(sandbox);
    g_assert_true(g_file_test(large, G_FILE_TEST_EXISTS));
    g_assert_cmpint(g_utime(stamp, &(struct utimbuf){.modtime = time(NULL) - 601}), ==, 0);
    cla_sdk_sandbox_bound_cache(sandbox);
    g_assert_false(g_file_test(large, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sdk-sandbox/bound", test_a_large_cache_is_emptied_but_not_summed_each_time);
    return g_test_run();
}
