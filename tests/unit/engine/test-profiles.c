#include "base/text.h"
#include "engine/discovery/architecture.h"
#include "engine/discovery/context-ids.h"
#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"
#include "samples.h"

static void identify(ClaSystem *system)
{
    cla_context_ids_assign(system);
    cla_architecture_identify(system);
}

static void assert_profile(const ClaContext *context, ClaPrecision precision, const char *expected)
{
    g_autofree char *profile = cla_profile_match(context, precision);

    g_assert_cmpstr(profile, ==, expected);
}

static void test_names(void)
{
    static const struct {
        const char *device;
        const char *architecture;
        const char *narrow;
        const char *wide;
    } cards[] = {
        {"gfx1010", "rdna1", "gcn5", "gcn5"},
        {"AMD Radeon RX 5600 XT (NAVI10, DRM 3.40.0, 5.10.14-arch1-1, LLVM 11.0.1)", "rdna1",
         "gcn5", "gcn5"},
        {"Hawaii", "gcn1", "amd", "amd"},
        {"AMD HAWAII (DRM 2.42.0, LLVM 3.8.0)", "gcn1", "amd", "amd"},
        {"Intel(R) Iris(R) Xe Graphics", "xe-lp", "iris-xe", "intel"},
        {"Mesa Intel(R) Iris(R) Xe Graphics (RPL-P)", "xe-lp", "iris-xe", "intel"},
        {"Intel(R) Arc(TM) A770 Graphics", "xe-hpg", "arc", "intel"},
        {"Intel(R) Graphics [0x56a0]", "xe-hpg", "arc", "intel"},
        {"gfx90a:sramecc+:xnack-", "cdna2", "cdna", "cdna"},
        {"gfx950:sramecc+:xnack-", "cdna4", "cdna4", "cdna4"},
        {"gfx906+sram-ecc", "gcn5", "gcn5", "gcn5"},
        {"gfx90c", "gcn5", "gcn5", "gcn5"},
        {"AMD Radeon RX 6750 XT (radeonsi, navi22, LLVM 15.0.7, DRM 3.63, "
         "6.12.10-76061203-generic)",
         "rdna2", "rdna2", "gcn5"},
        {"gfx1151", "rdna3.5", "rdna3", "gcn5"},
        {"gfx1310", "rdna4", "rdna4", "gcn5"},
        {"NVIDIA A100-SXM4-40GB", "ampere", "nvidia", "nvidia"},
        {"NVIDIA GeForce GTX 750 Ti", "maxwell", "nvidia", "nvidia"},
        {"NVIDIA RTX 4000 Ada Generation", "ada", "nvidia", "nvidia"},
        {"NVIDIA GH200 480GB", "hopper", "h200", "h200"},
        {"NVIDIA Thing", "", "nvidia", "nvidia"},
        {"Mali-G78", "", "gpu", "gpu"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cards); i++) {
        g_autoptr(ClaSystem) system = cla_system_new();
        const ClaContext *context = sample_context(system, "sdk", CLA_DEVICE_GPU, cards[i].device);

        g_test_message("%s", cards[i].device);
        identify(system);
        g_assert_cmpstr(context->architecture, ==, cards[i].architecture);
        assert_profile(context, CLA_PRECISION_FP32, cards[i].narrow);
        assert_profile(context, CLA_PRECISION_FP64, cards[i].wide);
    }
}

static void test_nearest(void)
{
    static const struct {
        const char *device;
        const char *chip;
        gint64 units;
        const char *words;
    } cards[] = {
        {"NVIDIA H100 80GB HBM3", "9.0", 132,
         "h200, measured on an NVIDIA H200. It is for the H200, the nearest"},
        {"NVIDIA H100 PCIe", "9.0", 114,
         "hopper, an untested default. It is for this architecture"},
        {"NVIDIA Next", "13.1", 100,
         "hopper, an untested default. It is for Hopper, the nearest older"},
        {"NVIDIA Next", "8.8", 200, "nvidia, an untested default. It is for GPUs from NVIDIA"},
        {"Intel(R) Graphics", "12.10", 96,
         "iris-xe, an untested default. It is for the Iris Xe, the nearest"},
        {"Intel(R) Graphics", "20.1", 160,
         "arc, an untested default. It is for Xe-HPG, the nearest older"},
        {"Intel(R) Graphics", "12.2", 32, "intel, "},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cards); i++) {
        g_autoptr(ClaSystem) system = cla_system_new();
        ClaContext *context = sample_context(system, "sdk", CLA_DEVICE_GPU, cards[i].device);

        cla_text_set(&context->chip, cards[i].chip);
        context->compute_units = cards[i].units;
        identify(system);

        g_autofree char *explanation = cla_profile_match_explain(context, CLA_PRECISION_FP32);
        g_autofree char *start = g_strndup(explanation, strlen(cards[i].words));
        g_assert_cmpstr(start, ==, cards[i].words);
    }
}

static void test_one_card_under_two_sdks(void)
{
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaContext *rocm = sample_context(system, "rocm", CLA_DEVICE_GPU, "gfx1100");
    ClaContext *other = sample_context(system, "other", CLA_DEVICE_GPU, "Some GPU");

    cla_text_set(&rocm->pci, "0000:03:00.0");
    cla_text_set(&other->pci, "0000:03:00.0");
    cla_text_set(&other->vendor, "NVIDIA Corporation");
    rocm->compute_units = 48;
    identify(system);
    assert_profile(rocm, CLA_PRECISION_FP32, "rdna3");
    assert_profile(other, CLA_PRECISION_FP32, "rdna3");
    g_assert_cmpint(other->hardware_units, ==, 96);
}

static void test_cpus(void)
{
    static const char *const names[] = {"pthread-haswell-AMD EPYC", "cpu-haswell-AMD EPYC",
                                        "AMD EPYC", "llvmpipe (LLVM 15.0.6, 256 bits)",
                                        "NVIDIA Grace"};
    static const char *const widths[][2] = {
        {"avx2", "cpu"}, {"avx512", "cpu-avx512"}, {"neon", "cpu-neon"}, {"", "cpu"}};

    for (guint i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(ClaSystem) system = cla_system_new();

        cla_text_set(&system->host->vectors, widths[i][0]);
        for (guint j = 0; j < G_N_ELEMENTS(names); j++)
            sample_context(system, "sdk", CLA_DEVICE_CPU, names[j]);
        identify(system);
        for (guint j = 0; j < G_N_ELEMENTS(names); j++)
            assert_profile(system->contexts->pdata[j], CLA_PRECISION_NONE, widths[i][1]);
    }
}

static void test_every_chain_ends_where_anything_runs(void)
{
    g_auto(GStrv) names = cla_profile_list();

    for (char **name = names; *name; name++) {
        g_auto(GStrv) chain = cla_profile_chain(*name, "next");

        g_assert_cmpstr(chain[g_strv_length(chain) - 1], ==, "conservative");
    }
}

static void test_the_narrowest_setting_wins(void)
{
    g_autoptr(ClaJob) job = cla_job_new();

    cla_text_set(&job->benchmark, "dense.gemm");
    job->precision = CLA_PRECISION_FP64;
    cla_profile_apply("nvidia", job);
    g_assert_cmpstr(job->variant, ==, "gpu");
    g_assert_cmpint(cla_job_parameter(job, "TILE_N"), ==, 64);
    g_assert_cmpint(cla_job_parameter(job, "BAND"), ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/profiles/names", test_names);
    g_test_add_func("/engine/profiles/nearest", test_nearest);
    g_test_add_func("/engine/profiles/two-sdks", test_one_card_under_two_sdks);
    g_test_add_func("/engine/profiles/cpus", test_cpus);
    g_test_add_func("/engine/profiles/chains", test_every_chain_ends_where_anything_runs);
    g_test_add_func("/engine/profiles/settings", test_the_narrowest_setting_wins);
    return g_test_run();
}
