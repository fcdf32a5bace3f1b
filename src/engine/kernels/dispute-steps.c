#include "engine/kernels/dispute-steps.h"

#include "base/text.h"
#include "engine/kernels/weighing.h"
#include "formats/kernel/controls.h"
#include "model/sdk-family.h"

#include <string.h>

#define MAX_LOCAL_SIZE 32

typedef struct {
    ClaFreedoms freedom; /* 0 for none */
    gboolean (*applies)(ClaDispute *dispute, const GPtrArray *open);
    void (*ask)(const ClaDispute *dispute, const GPtrArray *open, GPtrArray *reruns);
    void (*weigh)(ClaDispute *dispute, ClaRerun *const *reruns, guint count);
} Step;

static const ClaContext *context_of(const ClaDispute *dispute, const ClaSide *side)
{
    return cla_sides_context(&dispute->sides, side->attempts->pdata[0]);
}

static gboolean has_config(const ClaContext *context, const char *ability)
{
    return strstr(cla_context_property(context, "CL_DEVICE_SINGLE_FP_CONFIG"), ability) != NULL;
}

static gboolean always(G_GNUC_UNUSED ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return TRUE;
}

static gboolean has_reals(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return dispute->traits && dispute->traits->reals;
}

static gboolean has_short_products(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return dispute->traits && dispute->traits->short_products;
}

static gboolean has_natives(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return dispute->traits && dispute->traits->natives;
}

/* Whether some of the SDKs have @name, which @has tells, and some do not. */
static gboolean is_uneven(const ClaDispute *dispute, const GPtrArray *open,
                          gboolean (*has)(const ClaContext *context, const char *name),
                          const char *name)
{
    gboolean seen[2] = {FALSE, FALSE};

    for (guint i = 0; i < open->len; i++)
        if (cla_side_is_live(open->pdata[i]))
            seen[has(context_of(dispute, open->pdata[i]), name)] = TRUE;
        else
            seen[TRUE] = seen[FALSE] = TRUE;
    return seen[FALSE] && seen[TRUE];
}

static gboolean has_extension(const ClaContext *context, const char *name)
{
    return cla_text_listed(context->extensions, name);
}

static gboolean has_uneven_constants(ClaDispute *dispute, const GPtrArray *open)
{
    return dispute->traits && dispute->traits->double_constants &&
           is_uneven(dispute, open, has_extension, "cl_khr_fp64");
}

static gboolean has_uneven_denormals(ClaDispute *dispute, const GPtrArray *open)
{
    return has_reals(dispute, open) && is_uneven(dispute, open, has_config, "denormals");
}

/* An extension that all have, or none, is no reason. What else a compiler defines is not known. */
static gboolean has_uneven_macros(ClaDispute *dispute, const GPtrArray *open)
{
    for (char **name = dispute->traits ? dispute->traits->device_macros : NULL; name && *name;
         name++)
        if (!g_str_has_prefix(*name, "cl_") || is_uneven(dispute, open, has_extension, *name))
            cla_text_append(&dispute->hidden_macros, *name);
    return *dispute->hidden_macros != NULL;
}

static gboolean has_free_groups(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return dispute->test->local[0] == 0 && (!dispute->traits || dispute->traits->groups);
}

static gboolean has_free_borders(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    gboolean found = dispute->traits && dispute->traits->unbounded_samplers;

    for (guint i = 0; i < dispute->test->inputs->len; i++) {
        const ClaTestArgument *argument = dispute->test->inputs->pdata[i];

        found |= argument->kind == CLA_ARGUMENT_SAMPLER && argument->addressing == CL_ADDRESS_NONE;
    }
    return found;
}

static gboolean has_told(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    return dispute->telling != 0;
}

static gboolean can_be_nudged(ClaDispute *dispute, const GPtrArray *open)
{
    return (!dispute->traits || has_reals(dispute, open)) && !dispute->is_past_nudging;
}

static gboolean can_run_backwards(ClaDispute *dispute, G_GNUC_UNUSED const GPtrArray *open)
{
    const ClaKernelTest *test = dispute->test;
    gboolean possible =
        dispute->traits && !dispute->traits->sub_groups && !dispute->has_run_backwards;

    for (guint i = 0; i < test->dimensions; i++)
        possible &= test->local[i] == 0 || test->global[i] % test->local[i] == 0;
    return possible;
}

static gboolean suggests_order(ClaDispute *dispute, const GPtrArray *open)
{
    gboolean suggested = dispute->traits && dispute->traits->atomics;

    for (guint i = 0; i < open->len; i++)
        suggested |= ((const ClaSide *) open->pdata[i])->unsteady;
    return suggested && can_run_backwards(dispute, open);
}

/* The largest that divides the global size, and that every SDK takes. */
static void choose_local_size(const ClaKernelTest *test, GArray *sizes)
{
    gint64 room = MAX_LOCAL_SIZE;

    g_array_set_size(sizes, 0);
    for (guint i = 0; i < test->dimensions; i++) {
        gint64 side = room;

        while (test->global[i] % side != 0)
            side--;
        g_array_append_val(sizes, side);
        room /= side;
    }
}

static void add_option(ClaJob *job, const char *option)
{
    cla_text_take(&job->options, g_strjoin(" ", job->options, option, NULL));
}

static ClaJob *ask_for(const ClaDispute *dispute, ClaSide *side, guint member, guint controls,
                       GPtrArray *reruns)
{
    ClaRerun *rerun = cla_reruns_add(reruns, dispute->sides.system, side->attempts->pdata[member]);
    ClaJob *job = rerun->job;

    rerun->owner = side;
    job->controls = controls;
    for (char **name = dispute->hidden_macros; (controls & CLA_FREEDOM_MACROS) && *name; name++)
        cla_text_append(&job->hidden_macros, *name);
    cla_text_take(&job->options, cla_controls_rewrite_options(job->options, job));
    if ((controls & CLA_FREEDOM_FUSING) && has_config(rerun->context, "exact-divide-sqrt"))
        add_option(job, "-cl-fp32-correctly-rounded-divide-sqrt");
    if (controls & CLA_FREEDOM_CONSTANTS)
        add_option(job, "-cl-single-precision-constant");
    if (controls & CLA_FREEDOM_DENORMALS)
        add_option(job, "-cl-denorms-are-zero");
    if (controls & CLA_FREEDOM_LOCAL_SIZE)
        choose_local_size(dispute->test, job->local_size);
    return job;
}

static void ask_for_control(const ClaDispute *dispute, const GPtrArray *open, GPtrArray *reruns)
{
    guint controls = dispute->asked | (dispute->asked == CLA_FREEDOM_ORDER ? 0 : dispute->controls);

    for (guint i = 0; i < open->len; i++)
        if (cla_side_is_live(open->pdata[i]))
            ask_for(dispute, open->pdata[i], 0, controls, reruns);
}

/* SDKs that agreed may part under a control, as when it leads one of them into a fault. */
static void ask_seconders(const ClaDispute *dispute, const GPtrArray *open, GPtrArray *reruns)
{
    for (guint i = 0; i < open->len; i++) {
        ClaSide *side = open->pdata[i];
        g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);

        for (guint j = 0; j < side->attempts->len; j++) {
            const ClaContext *context =
                cla_sides_context(&dispute->sides, side->attempts->pdata[j]);

            if (g_hash_table_add(families, (char *) cla_sdk_family(context->platform)) && j > 0)
                ask_for(dispute, side, j, dispute->controls, reruns);
        }
    }
}

/* Sides are held against those before them, so the last needs none. */
static void ask_for_nudges(const ClaDispute *dispute, const GPtrArray *open, GPtrArray *reruns)
{
    for (guint i = 0; i + 1 < open->len; i++)
        for (guint sign = 0; sign < 2 && cla_side_is_live(open->pdata[i]); sign++)
            ask_for(dispute, open->pdata[i], 0, dispute->controls | dispute->asked, reruns)->nudge =
                dispute->nudges + sign;
}

static const Step steps[] = {
    {0, always, ask_for_control, cla_weigh_repeats},
    {CLA_FREEDOM_ORDER, suggests_order, ask_for_control, cla_weigh_backwards},
    {CLA_FREEDOM_FUSING, has_reals, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_NATIVE, has_natives, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_MACROS, has_uneven_macros, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_CONSTANTS, has_uneven_constants, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_LOCAL_SIZE, has_free_groups, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_BORDERS, has_free_borders, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_DENORMALS, has_uneven_denormals, ask_for_control, cla_weigh_control},
    {0, has_told, ask_seconders, cla_weigh_seconders},
    {CLA_FREEDOM_ACCURACY, can_be_nudged, ask_for_nudges, cla_weigh_nudges},
    {CLA_FREEDOM_ACCURACY, can_be_nudged, ask_for_nudges, cla_weigh_nudges},
    {CLA_FREEDOM_ACCURACY, can_be_nudged, ask_for_nudges, cla_weigh_nudges},
    {CLA_FREEDOM_ACCURACY, can_be_nudged, ask_for_nudges, cla_weigh_nudges},
    {CLA_FREEDOM_PRODUCTS, has_short_products, ask_for_control, cla_weigh_control},
    {CLA_FREEDOM_ORDER, can_run_backwards, ask_for_control, cla_weigh_backwards},
};

guint cla_dispute_count_steps(void)
{
    return G_N_ELEMENTS(steps);
}

/* An SDK takes the path that it took when it was captured. */
static gboolean faces_own_capture(const ClaDispute *dispute, const GPtrArray *open)
{
    const ClaSide *head = open->pdata[0];

    for (guint i = 0;
         open->len == 2 && !cla_side_is_live(open->pdata[1]) && i < head->attempts->len; i++)
        if (cla_sides_is_of_capture(&dispute->sides, head->attempts->pdata[i]))
            return TRUE;
    return FALSE;
}

void cla_dispute_ask(ClaDispute *dispute, guint step, GPtrArray *reruns)
{
    g_autoptr(GPtrArray) open = cla_sides_list_open(&dispute->sides);

    dispute->asked = steps[step].freedom;
    if (open->len < 2 ||
        ((dispute->asked & CLA_FREEDOMS_OF_PATH) && faces_own_capture(dispute, open)))
        return;
    if (steps[step].applies(dispute, open))
        steps[step].ask(dispute, open, reruns);
}

void cla_dispute_weigh(ClaDispute *dispute, guint step, ClaRerun *const *reruns, guint count)
{
    if (count > 0)
        steps[step].weigh(dispute, reruns, count);
    if (step + 1 == G_N_ELEMENTS(steps))
        cla_weigh_guesses(dispute);
}
