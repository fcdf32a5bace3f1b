#include "base/text.h"
#include "engine/verdicts/verdict.h"

#include <string.h>

/* Members and properties, as NAME=VALUE|…, which win over those of SOUND. */
#define SOUND                                                                                      \
    "CL_DEVICE_TYPE=gpu|CL_DEVICE_IMAGE_SUPPORT=CL_TRUE|CL_DEVICE_ENDIAN_LITTLE=CL_TRUE|"          \
    "CL_DEVICE_GLOBAL_MEM_SIZE=8589934592 (8 GiB)|device_version=OpenCL 3.0|is_default=yes|"       \
    "device_index=0|pci=0000:03:00.0|extensions=cl_khr_fp64 cl_khr_global_int32_base_atomics "     \
    "cl_khr_byte_addressable_store"
#define CPU                                                                                        \
    "id=cpu|CL_DEVICE_TYPE=cpu|device=Some CPU|platform=Portable Computing Language|"              \
    "platform_version=OpenCL 3.0 PoCL 3.1|CL_PLATFORM_VENDOR=The pocl project"
#define GEFORCE                                                                                    \
    "id=geforce|device=RTX 4090|platform=NVIDIA CUDA|driver=470.1|chip=8.9|vendor=NVIDIA|"         \
    "CL_PLATFORM_VENDOR=NVIDIA Corporation"
#define RUSTICL                                                                                    \
    "id=rusticl|device=Radeon 7 (radeonsi)|platform=rusticl|CL_PLATFORM_VENDOR=Mesa/X.org|"        \
    "vendor=AMD|architecture=rdna3"
#define DISABLED "=0 250 0 16 16 128 0 1 0.0\n"

static const struct {
    const char *program; /* with its version */
    const char *settings;
    const char *variable;
    const char *devices[3];
    const char *expected; /* a pattern for "VERDICT CONTEXT REASON CURE" */
} cases[] = {
    {"darktable 4.2.1", "", NULL, {CPU, GEFORCE}, "uses geforce *"},
    {"darktable 4.2.1", "", NULL, {CPU}, "refuses cpu *a CPU*cldevice_v4_somecpu=0*"},
    {"darktable 4.2.1",
     "cldevice_v4_somecpu=0 9 0 16 16 128 0 0",
     NULL,
     {CPU "|platform_version=PoCL 7.1"},
     "uses cpu *"},
    {"darktable 4.2.1", "opencl=FALSE\n", NULL, {CPU, GEFORCE}, "refuses geforce *switched off*"},
    {"darktable 4.2.1", "cldevice_v4_rtx4090" DISABLED, NULL, {GEFORCE}, "refuses *disabled*sed*"},
    {"darktable 4.2.1", "", NULL, {RUSTICL}, "uses rusticl *"},
    {"darktable 4.2.1",
     "",
     NULL,
     {GEFORCE "|CL_DEVICE_IMAGE_SUPPORT=CL_FALSE"},
     "refuses *images*"},
    {"darktable 4.2.1", "", NULL, {GEFORCE "|CL_DEVICE_GLOBAL_MEM_SIZE=600000000"}, "uses *"},
    {"darktable 5.4.1", "", NULL, {GEFORCE "|CL_DEVICE_GLOBAL_MEM_SIZE=600000000"}, "*memory*"},
    {"darktable 5.4.1", "", NULL, {RUSTICL}, "refuses rusticl *clplatform_rusticl=TRUE*"},
    {"darktable 5.4.1", "clplatform_rusticl=TRUE\n", NULL, {RUSTICL}, "uses rusticl *"},
    {"darktable 5.4.1",
     "clplatform_rusticl=TRUE\ncldevice_v5_rusticlradeon7" DISABLED,
     NULL,
     {RUSTICL},
     "refuses *disabled*"},
    {"darktable 5.40", "", NULL, {GEFORCE}, "unknown geforce *version 5.4. By those, it would. "},
    {"darktable 4.2.1", "", NULL, {NULL}, "refuses  *no OpenCL device*"},
    {"hashcat 6.2.6", "", NULL, {CPU}, "uses cpu *"},
    {"hashcat 7.1.2", "", NULL, {CPU}, "refuses cpu *outdated*--force*"},
    {"hashcat 7.1.2", "", NULL, {GEFORCE}, "refuses geforce *outdated*"},
    {"hashcat 6.2.6", "", NULL, {CPU, RUSTICL}, "uses rusticl *"},
    {"hashcat 6.2.6",
     "",
     NULL,
     {CPU, RUSTICL "|device_version=OpenCL 1.1 Mesa 22"},
     "refuses rusticl *unstable*"},
    {"ffmpeg 5.1.9", "", NULL, {CPU}, "uses cpu *"},
    {"ffmpeg 5.1.9", "", NULL, {CPU, GEFORCE}, "refuses geforce *opencl=ocl:1.0 *"},
    {"gegl 0.4", "", NULL, {GEFORCE}, "refuses geforce *GEGL_USE_OPENCL=gpu"},
    {"gegl 0.4", "", "GEGL_USE_OPENCL=yes", {CPU, GEFORCE}, "uses cpu *"},
    {"gegl 0.4", "", "GEGL_USE_OPENCL=gpu", {CPU, GEFORCE}, "uses geforce *"},
    {"gimp 2.10.34", "", NULL, {GEFORCE}, "refuses *preferences*"},
    {"gimp 2.10.34", "(use-opencl yes)\n", NULL, {GEFORCE}, "uses geforce *"},
    {"opencv 4.6.0", "", NULL, {CPU}, "refuses cpu *OPENCV_OPENCL_DEVICE=':cpu:'"},
    {"opencv 4.6.0", "", NULL, {CPU, RUSTICL, GEFORCE}, "uses rusticl *"},
    {"opencv 4.6.0", "", "OPENCV_OPENCL_DEVICE=NVIDIA:GPU:", {RUSTICL, GEFORCE}, "uses geforce *"},
    {"opencv 4.6.0", "", "OPENCV_OPENCL_DEVICE=::", {CPU, GEFORCE}, "uses geforce *"},
    {"opencv 4.6.0", "", "OPENCV_OPENCL_DEVICE=r:CPU:", {RUSTICL, CPU}, "refuses *"},
    {"opencv 4.6.0", "", "OPENCV_OPENCL_DEVICE=:ALL:0", {CPU, GEFORCE}, "uses cpu *"},
    {"opencv 4.6.0", "", "OPENCV_OPENCL_DEVICE=:GPU:1", {GEFORCE}, "unknown *"},
    {"libreoffice 7.4.7", "", NULL, {RUSTICL}, "refuses *“Mesa/X.org”*"},
    {"libreoffice 7.4.7",
     "oor:name=\"UseOpenCL\" oor:op=\"fuse\"><value>false</value>",
     NULL,
     {GEFORCE},
     "refuses *switched off*"},
    {"libreoffice 7.4.7", "", NULL, {GEFORCE}, "unknown geforce *faster*"},
    {"boinc 7.20.5", "", NULL, {CPU, RUSTICL}, "uses rusticl *"},
    {"boinc 7.20.5", "<no_gpus>1</no_gpus>", NULL, {RUSTICL}, "refuses *no_gpus*"},
    {"folding 8.4.9", "", NULL, {CPU, GEFORCE}, "unknown geforce *list*"},
    {"folding 8.4.9", "", NULL, {RUSTICL "|pci="}, "refuses *PCI*"},
    {"jellyfin 10.10.7", "", NULL, {CPU}, "refuses *only GPUs*"},
    {"gromacs 2024.1", "", NULL, {GEFORCE}, "refuses *Volta*"},
    {"gromacs 2024.1", "", NULL, {RUSTICL}, "refuses *RDNA*"},
    {"gromacs 2024.1", "", NULL, {GEFORCE "|chip=6.1"}, "uses *"},
    {"llama.cpp 6000", "", NULL, {GEFORCE}, "refuses *Qualcomm and Intel*"},
    {"katago 1.16", "", NULL, {CPU, GEFORCE}, "uses geforce *"},
    {"openmm 8.1", "", NULL, {RUSTICL, GEFORCE}, "uses geforce *"},
    {"resolve 19", "", NULL, {GEFORCE}, "unknown geforce *not published*"},
    {"darktable 4.2.1", "", NULL, {CPU "|device='; {env:HOME}"}, "*'cldevice_v4_envhome=0 *"},
    {"darktable 5.4.1", "", NULL, {CPU "|platform={env:HOME}"}, "*“{env:HOME}”*"},
};

static void describe(ClaContext *context, const char *name, const char *value)
{
    ClaProperty *property = cla_property_new();

    cla_text_set(&property->name, name);
    cla_text_set(&property->value, value);
    g_ptr_array_insert(context->properties, 0, property);
    if (g_str_equal(name, "extensions"))
        cla_text_append(&context->extensions, value);
    for (gsize i = 0; i < cla_context_type.field_count; i++) {
        const ClaField *field = &cla_context_type.fields[i];

        if (field->kind == CLA_FIELD_LINE && g_str_equal(field->key, name))
            cla_text_set(G_STRUCT_MEMBER_P(context, field->offset), value);
    }
}

static ClaContext *make_context(const char *description, guint platform)
{
    g_autofree char *all = g_strdup_printf(SOUND "|platform_index=%u|%s", platform, description);
    g_auto(GStrv) pairs = g_strsplit(all, "|", -1);
    ClaContext *context = cla_context_new();

    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

        describe(context, parts[0], parts[1]);
    }
    context->device_type = strstr(description, "TYPE=cpu") ? CLA_DEVICE_CPU : CLA_DEVICE_GPU;
    return context;
}

static char *judge(const char *name, const ClaInstallation *installation,
                   const char *const *devices)
{
    static const char *const names[] = {"refuses", "unknown", "uses"};
    g_autoptr(ClaDemands) demands = cla_demands_load(name, NULL);
    g_autoptr(GPtrArray) contexts = g_ptr_array_new_with_free_func(cla_record_unref);
    const ClaContext *chosen = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(cases->devices) && devices[i]; i++)
        g_ptr_array_add(contexts, make_context(devices[i], i));

    g_autoptr(ClaProgramVerdict) verdict =
        cla_program_verdict_reach(demands, installation, contexts, &chosen);
    return g_strjoin(" ", names[verdict->verdict], verdict->context, verdict->reason, verdict->cure,
                     NULL);
}

static void test_rules(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) program = g_strsplit(cases[i].program, " ", 2);
        g_auto(GStrv) variable =
            g_strsplit(cases[i].variable ? cases[i].variable : "NONE=", "=", 2);
        const ClaInstallation installation = {CLA_PRESENCE_NATIVE, program[1],    "", "/a b/rc",
                                              cases[i].settings,   .defaults = ""};

        g_setenv(variable[0], variable[1], TRUE);

        g_autofree char *result = judge(program[0], &installation, cases[i].devices);
        if (!g_pattern_match_simple(cases[i].expected, result))
            g_test_fail_printf("Case %u of %s gave: %s", i, program[0], result);
        g_unsetenv(variable[0]);
    }
}

/* This also puts every rule of every file to work. */
static void test_what_is_not_installed_is_unknown(void)
{
    g_auto(GStrv) names = cla_demands_list();

    for (char **name = names; *name; name++) {
        for (ClaPresence presence = CLA_PRESENCE_NONE; presence <= CLA_PRESENCE_FLATPAK;
             presence += CLA_PRESENCE_FLATPAK) {
            g_autofree char *result =
                judge(*name, &(ClaInstallation){presence, "", "", "", "", .defaults = ""},
                      (const char *[]){CPU, GEFORCE, RUSTICL});

            g_assert_true(g_str_has_prefix(result, "unknown "));
            g_assert_nonnull(strstr(result, presence ? "Flatpak" : "not installed"));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdicts/rules", test_rules);
    g_test_add_func("/verdicts/not-installed", test_what_is_not_installed_is_unknown);
    return g_test_run();
}
