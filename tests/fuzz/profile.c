/* Profiles, and the user's tuning, which overrides them. */
#include "engine/profiles/profile.h"
#include "base/text.h"
#include "engine/profiles/profile-check.h"
#include "engine/storage/tuning-file.h"
#include "fuzz.h"

#include <string.h>

static void ignore(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                   G_GNUC_UNUSED const char *message, G_GNUC_UNUSED gpointer data)
{
}

/* Profiles are compiled in, so GIO is told to look in the folder first. It says so every time,
 * and warns of a name that is too long for a file. */
static void overlay_profiles(void)
{
    g_autofree char *overlay = g_strconcat("/io/github/clarena/profiles=", fuzz_folder(), NULL);

    if (g_strcmp0(g_getenv("G_RESOURCE_OVERLAYS"), overlay) == 0)
        return;
    g_setenv("G_RESOURCE_OVERLAYS", overlay, TRUE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_log_set_handler("GLib-GIO", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_MESSAGE | G_LOG_LEVEL_DEBUG,
                      ignore, NULL);
}

/* With the benchmarks that the compiled-in profiles have sections for. */
static void check_profiles(void)
{
    static const char *const names[] = {"vector.axpy", "dense.gemm", "dense.gemm-tensor",
                                        "sparse.csr", "peak.fma"};
    g_autoptr(ClaSystem) system = cla_system_new();
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        ClaBenchmarkInfo *benchmark = cla_benchmark_info_new();

        cla_text_set(&benchmark->name, names[i]);
        cla_text_take(&benchmark->family, g_strndup(names[i], strcspn(names[i], ".")));
        benchmark->precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP32);
        g_ptr_array_add(system->benchmarks, benchmark);
    }
    g_assert_true(cla_profiles_check(system, &error) == (error == NULL));
}

static void try_profile(void)
{
    g_autoptr(ClaJob) job = cla_job_new();
    g_auto(GStrv) chain = cla_profile_chain("mine", "next");

    g_assert_cmpstr(*chain, ==, "mine");
    cla_text_set(&job->benchmark, "dense.gemm");
    job->precision = CLA_PRECISION_FP32;
    cla_profile_has("mine", "architectures", "hopper");
    cla_profile_apply("mine", job);
    cla_job_set_parameter(job, "GROUP", 7);
    g_assert_cmpint(cla_job_parameter(job, "GROUP"), ==, 7);
}

static void try_tuning(void)
{
    g_autoptr(GPtrArray) tunings = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GError) error = NULL;
    gboolean loaded = cla_tuning_load(tunings, &error);
    g_autofree char *text = cla_tuning_format(tunings);

    fuzz_assert_either(loaded ? tunings : NULL, error);
    fuzz_assert_harmless(text);
    for (guint i = 0; i < tunings->len; i++) {
        g_autofree char *description = cla_tuning_describe(tunings->pdata[i]);

        fuzz_assert_harmless(description);
    }
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    overlay_profiles();
    g_free(fuzz_write("mine.ini", data, size));
    g_free(fuzz_write("clarena/tuning.json", data, size));
    check_profiles();
    try_profile();
    try_tuning();
    return 0;
}
