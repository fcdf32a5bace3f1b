#include "base/text.h"
#include "engine/discovery/context-ids.h"
#include "samples.h"

static void test_hardware(void)
{
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaContext *second = sample_context(system, "rocm", CLA_DEVICE_GPU, "gfx1010");
    ClaContext *first = sample_context(system, "rocm", CLA_DEVICE_GPU, "gfx1010");
    ClaContext *mesa = sample_context(system, "mesa", CLA_DEVICE_GPU, "AMD Radeon RX 5600 XT");
    ClaContext *twin = sample_context(system, "pocl", CLA_DEVICE_CPU, "basic");
    ClaContext *cpu = sample_context(system, "pocl", CLA_DEVICE_CPU, "basic");

    cla_text_set(&first->pci, "0000:01:00.0");
    cla_text_set(&second->pci, "0000:02:00.0");
    cla_text_set(&second->uuid, "beef");
    cla_text_set(&mesa->uuid, "beef");
    twin->twin = 1;
    cla_context_ids_assign(system);
    g_assert_cmpstr(first->id, ==, "rocm/gpu-0000:01:00.0");
    g_assert_cmpstr(first->hardware, ==, "gpu-0000:01:00.0");
    g_assert_cmpstr(mesa->hardware, ==, "gpu-0000:02:00.0");
    g_assert_cmpstr(cpu->id, ==, "pocl/cpu-basic-1");
    g_assert_cmpstr(twin->id, ==, "pocl/cpu-basic-2");
    g_assert_cmpstr(twin->hardware, ==, "cpu");
    g_assert_cmpstr(twin->label, !=, cpu->label);
}

static void assert_amd_label(const char *driver, const char *expected)
{
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaContext *context = sample_context(system, "amdocl64", CLA_DEVICE_GPU, "gfx1201");

    cla_text_set(&context->platform, "AMD Accelerated Parallel Processing");
    cla_text_set(&context->driver, driver);

    g_autofree char *label = cla_context_sdk_label(context);
    g_assert_cmpstr(label, ==, expected);
}

static void test_only_rocm_is_called_so(void)
{
    assert_amd_label("3649.0 (HSA1.1,LC)", "AMD ROCm 3649.0");
    assert_amd_label("3180.7 (PAL,LC)", "AMD 3180.7");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/context-ids/hardware", test_hardware);
    g_test_add_func("/engine/context-ids/only-rocm-is-called-so", test_only_rocm_is_called_so);
    return g_test_run();
}
