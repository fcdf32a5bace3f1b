#include "model/device-name.h"
#include "samples.h"

static void test_models(void)
{
    static const char *const names[][2] = {
        {"AMD Radeon RX 5600 XT (NAVI10, DRM 3.40.0, 5.10.14-arch1-1, LLVM 11.0.1)",
         "AMD Radeon RX 5600 XT"},
        {"Radeon RX 580 Series (POLARIS10 / DRM 3.23.0 / 4.16.7, LLVM 6.0.0)",
         "AMD Radeon RX 580 Series"},
        {"AMD Radeon RX 7900 XTX (radeonsi, navi31)", "AMD Radeon RX 7900 XTX"},
        {"AMD HAWAII (DRM 2.42.0, LLVM 3.8.0)", "AMD HAWAII"},
        {"AMD Radeon Graphics (radeonsi, gfx1150, ACO, DRM 3.64, 6.17.1)",
         "AMD Radeon Graphics [gfx1150]"},
        {"AMD Radeon Graphics (RADV GFX1150)", "AMD Radeon Graphics [gfx1150]"},
        {"Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", "Intel(R) Arc(TM) A770 Graphics"},
        {"zink Vulkan 1.4(NVIDIA GeForce RTX 3050 (NVK GA107) (MESA_NVK))",
         "NVIDIA GeForce RTX 3050"},
        {"llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe"},
        {"Adreno (TM) 750", "Adreno (TM) 750"},
        {"gfx90a:sramecc+:xnack-", "gfx90a:sramecc+:xnack-"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        ASSERT_TEXT(cla_device_name_model(names[i][0]), names[i][1]);
        ASSERT_TEXT(cla_device_name_model(names[i][1]), names[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/device-name/models", test_models);
    return g_test_run();
}
