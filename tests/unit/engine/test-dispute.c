/* Disputes and their rulings, between SDKs that are played by functions. */
#include "base/text.h"
#include "engine/kernels/dispute-steps.h"
#include "engine/kernels/ruling.h"
#include "samples.h"

#include <string.h>

#define COUNT 4
#define REALS "kernel void k(global float *out) { *out = *out * *out + 1; }"
#define INTEGERS "kernel void k(global int *out) { *out += 1; }"

/* A launch on the SDK with this letter, whose first has the number 0. */
typedef struct {
    char sdk;
    guint number;
    guint controls;
    gint64 nudge;
} Launch;

typedef struct {
    const char *sdks; /* a letter each; a capital is another version of the small letter's SDK */
    const char *source;
    /* May alter the values, which start as 1, 2, 3 and 4. Returns whether the launch worked. */
    gboolean (*play)(Launch launch, float values[COUNT]);
    ClaOpinion opinion;
    const char *rulings; /* for each SDK: + agrees, ? unchecked, ~ differs, - wrong */
    const char *words;   /* in that of the last */
} Case;

static GPtrArray *launch(const Case *given, const char *context, const ClaJob *job, guint *counts)
{
    float values[COUNT] = {1, 2, 3, 4};
    Launch launch = {*context, counts[strchr(given->sdks, *context) - given->sdks]++, job->controls,
                     job->nudge};

    if (!given->play(launch, values))
        return NULL;

    GPtrArray *outputs = g_ptr_array_new_with_free_func(cla_record_unref);
    ClaOutput *output = cla_output_new();

    output->scalar = CLA_SCALAR_FLOAT;
    output->lanes = 1;
    output->changed = TRUE;
    cla_text_take(&output->digest,
                  g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *) values, sizeof values));
    g_ptr_array_add(outputs, output);

    g_autofree char *path = cla_output_path(output, sample_folder());
    g_assert_true(g_file_set_contents_full(path, (char *) values, sizeof values,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return outputs;
}

static void add_attempts(const Case *given, ClaRun *run, guint *counts)
{
    for (const char *sdk = given->sdks; *sdk; sdk++) {
        const char id[] = {*sdk, '\0'};
        ClaContext *context = sample_context(run->system, id, CLA_DEVICE_CPU, "CPU");
        ClaAttempt *attempt = sample_attempt(run, id, 0, CLA_STATUS_OK, 1);

        cla_text_set(&context->id, attempt->context);
        cla_text_set(&context->label, id);
        cla_text_take(&context->platform, g_ascii_strdown(id, -1));
        g_ptr_array_unref(attempt->outputs);
        attempt->outputs = launch(given, id, attempt->job, counts);
    }
}

static void take_steps(const Case *given, ClaDispute *dispute, guint *counts)
{
    for (guint step = 0; step < cla_dispute_count_steps(); step++) {
        g_autoptr(GPtrArray) reruns = cla_reruns_new();

        cla_dispute_ask(dispute, step, reruns);
        for (guint i = 0; i < reruns->len; i++) {
            ClaRerun *rerun = reruns->pdata[i];

            rerun->outputs = launch(given, rerun->context->id, rerun->job, counts);
        }
        cla_dispute_weigh(dispute, step, (ClaRerun *const *) reruns->pdata, reruns->len);
    }
}

static void test_case(gconstpointer data)
{
    const Case *given = data;
    g_autoptr(ClaRun) run = cla_run_new();
    g_autoptr(ClaTraits) traits = cla_traits_find(given->source, "");
    ClaKernelTest *test = cla_kernel_test_new(&(ClaKernelTest){.dimensions = 1, .global = {COUNT}});
    g_autofree guint *counts = g_new0(guint, strlen(given->sdks));
    g_autofree char *found = g_strnfill(strlen(given->sdks), ' ');
    ClaSides sides = {run->system, .folder = sample_folder()};

    add_attempts(given, run, counts);
    cla_sides_fill(&sides, run->attempts);

    ClaDispute *dispute = cla_dispute_new(&sides, test, traits);
    take_steps(given, dispute, counts);

    g_autoptr(GArray) rulings = cla_rulings_make(dispute, &given->opinion);
    for (guint i = 0; i < rulings->len; i++) {
        const ClaRuling *ruling = &g_array_index(rulings, ClaRuling, i);
        const char *sdk = strchr(given->sdks, *ruling->attempt->context);

        found[sdk - given->sdks] = "+?~-"[ruling->kind];
        g_test_message("%c: %s", *sdk, ruling->detail);
        g_assert_true(sdk[1] || strstr(ruling->detail, given->words));
        g_assert_true((ruling->kind == CLA_RULING_WRONG) == (ruling->reference != NULL));
    }
    g_assert_cmpstr(found, ==, given->rulings);
    cla_dispute_free(dispute);
    cla_kernel_test_free(test);
}

/* In all of these, it is z that stands out. */

static gboolean rounds(Launch launch, float values[COUNT])
{
    values[1] += launch.sdk == 'z' ? 1e-6F : 0;
    return TRUE;
}

static gboolean errs(Launch launch, float values[COUNT])
{
    values[1] += launch.sdk == 'z' ? 1 : 0;
    return TRUE;
}

static gboolean errs_with_y(Launch launch, float values[COUNT])
{
    values[1] += launch.sdk >= 'y' ? 1 : 0;
    return TRUE;
}

static gboolean errs_once(Launch launch, float values[COUNT])
{
    return launch.number > 0 || errs(launch, values);
}

static gboolean fuses(Launch launch, float values[COUNT])
{
    return (launch.controls & CLA_FREEDOM_FUSING) || errs(launch, values);
}

static gboolean fuses_and_errs(Launch launch, float values[COUNT])
{
    values[3] += launch.sdk == 'z' ? 1 : 0;
    return fuses(launch, values);
}

static gboolean has_rough_natives(Launch launch, float values[COUNT])
{
    return (launch.controls & CLA_FREEDOM_NATIVE) || errs(launch, values);
}

static gboolean cuts_factors(Launch launch, float values[COUNT])
{
    return (launch.controls & CLA_FREEDOM_PRODUCTS) || errs(launch, values);
}

static gboolean takes_no_control(Launch launch, float values[COUNT])
{
    return (launch.sdk != 'z' || !(launch.controls & CLA_FREEDOM_FUSING)) && errs(launch, values);
}

static gboolean is_ill_conditioned(Launch launch, float values[COUNT])
{
    if (launch.controls & CLA_FREEDOM_ACCURACY)
        values[1] += launch.nudge % 2 ? 0.75F : -0.75F;
    return errs(launch, values);
}

static gboolean races(Launch launch, float values[COUNT])
{
    values[1] += launch.controls & CLA_FREEDOM_ORDER ? 5 : 0;
    return errs(launch, values);
}

static gboolean shuffles(Launch launch, float values[COUNT])
{
    for (int i = 0; i < COUNT; i++) {
        int item = launch.controls & CLA_FREEDOM_ORDER ? COUNT - 1 - i : i;

        values[i] = (float) ((item + (launch.sdk == 'z')) % COUNT + 1);
    }
    return TRUE;
}

int main(int argc, char **argv)
{
    const ClaOpinion none = {0};
    const ClaOpinion valid = {.kind = CLA_OPINION_VALID};
    const ClaOpinion invalid = {CLA_OPINION_INVALID, "It reads too far."};
    const struct {
        const char *name;
        Case given;
    } cases[] = {
        {"alone", {"z", REALS, errs, none, "?", ""}},
        {"versions", {"aA", REALS, errs, none, "??", "Only versions or devices of one SDK"}},
        {"rounding", {"az", REALS, rounds, none, "++", "within the tolerance"}},
        {"one-each", {"az", REALS, errs, valid, "~~", "one more SDK"}},
        {"outvoted", {"abz", REALS, errs, none, "++-", "1 of 4 values differs, by up to 1"}},
        {"versions-outvote-nobody", {"aAz", INTEGERS, errs, valid, "~~~", "Nothing shows"}},
        {"two-each", {"abyz", REALS, errs_with_y, valid, "~~~~", "Nothing shows"}},
        {"invalid", {"abz", REALS, errs, invalid, "~~~", "may be at fault. It reads too far."}},
        {"unsteady", {"abz", REALS, errs_once, valid, "++-", "differs from itself"}},
        {"unsteady-untried", {"abz", REALS, errs_once, none, "~~~", "from one launch to the next"}},
        {"fusing", {"abz", REALS, fuses, none, "+++", "is not fused"}},
        {"fusing-hides-nothing", {"abz", REALS, fuses_and_errs, none, "++-", "No freedom"}},
        {"native", {"az", "float a = native_sin(1.0f);", has_rough_natives, none, "++", "precise"}},
        {"mul24", {"az", "int a = mul24(1, 2);", cuts_factors, none, "++", "more than 24 bits"}},
        {"control-fails", {"abz", REALS, takes_no_control, valid, "~~~", "could not be tried"}},
        {"accuracy", {"az", REALS, is_ill_conditioned, none, "++", "the error that OpenCL allows"}},
        {"race", {"abz", INTEGERS, races, none, "???", "the order of the work-items"}},
        {"atomics", {"az", "atomic_inc(a);", shuffles, none, "++", "the order of atomics"}},
        {"atomics-guessed",
         {"az", "atomic_inc(a); get_sub_group_id();", shuffles, none, "??", "could not be tried"}},
    };

    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/dispute/", cases[i].name, NULL);

        g_test_add_data_func(path, &cases[i].given, test_case);
    }
    return g_test_run();
}
