/* Checks one built-in function in all its overloads, and narrows a mistake to a small kernel. */
#include "base/text.h"
#include "benchmarks/builtin/launch.h"
#include "benchmarks/builtin/overloads.h"
#include "worker/channel.h"

/* Enough work-items for a compiler to vectorise. */
#define MANY 64

/* The launches that may show a mistake again, from the smallest up. */
static const struct {
    guint items;
    gboolean alike;
} narrowings[] = {{1, TRUE}, {1, FALSE}, {MANY, FALSE}};

static const ClaMistake none;

static ClaExamples *keep(ClaTask *task, ClaExamples *examples)
{
    return cla_task_keep(task, examples, (GDestroyNotify) cla_examples_free);
}

/* Returns @mistake as a kernel of its own shows it, or none. */
static ClaMistake narrow(ClaTask *task, const ClaMistake *mistake)
{
    const ClaOverload *overload = mistake->examples->overload;
    ClaMistake shown = none;

    for (guint i = 0; i < G_N_ELEMENTS(narrowings) && !overload->table->items && !shown.examples;
         i++)
        shown = cla_launch_alone(
            task,
            keep(task, cla_examples_repeat(mistake->examples, mistake->index, narrowings[i].items,
                                           narrowings[i].alike)),
            mistake);
    if (shown.examples)
        return shown;
    return cla_launch_alone(task, keep(task, cla_examples_new(overload)), mistake);
}

/* Fails the task for @mistake, which was last seen as @shown, and adds the sentences @more. */
static void report(ClaTask *task, const ClaMistake *mistake, const ClaMistake *shown,
                   const char *more)
{
    g_autofree char *what = cla_mistake_describe(shown->examples ? shown : mistake);

    if (!cla_task_ok(task))
        return;
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    cla_task_fail(task, CLA_STATUS_WRONG, "%s %s", what, more);
    task->attempt->fault_rank = (shown->examples ? shown : mistake)->rank;
    task->attempt->contained = TRUE;
    if (shown->examples)
        cla_text_set(&task->attempt->variant, mistake->examples->overload->name);
}

/* Sets @extent to a sentence on how many of @all are wrong. */
static ClaMistake find_worst(const GPtrArray *all, GString *extent)
{
    g_auto(GStrv) types = g_new0(char *, 1);
    ClaMistake worst = none;
    guint wrong = 0;

    for (guint i = 0; i < all->len; i++) {
        ClaMistake mistake = cla_mistake_find(all->pdata[i]);

        if (!mistake.examples)
            continue;

        g_autofree char *what = cla_mistake_describe(&mistake);
        g_debug("%s", what);
        wrong++;
        cla_text_append_once(&types, cla_scalar_names[mistake.examples->overload->type]);
        if (cla_mistake_outranks(&mistake, &worst))
            worst = mistake;
    }

    g_autofree char *list = g_strjoinv(", ", types);
    g_string_printf(extent, "Wrong in %u of the %u overloads tried (%s).", wrong, all->len, list);
    return worst;
}

static gboolean is_to_try(ClaTask *task, const ClaOverload *overload)
{
    const ClaJob *job = task->job;

    return g_str_equal(overload->function->name, job->case_name) &&
           (!*job->variant || g_str_equal(overload->name, job->variant)) &&
           cla_launch_is_possible(task, overload);
}

/* A kernel takes one image, and the constants of several overloads could exceed 64 KiB. */
static gboolean ends_launch(const ClaOverload *overload)
{
    return overload->image.type || overload->slots[CLA_SLOT_A].kind == CLA_SLOT_CONSTANT;
}

/* @places are those of @all in @source. */
static void launch_all(ClaTask *task, const char *source, const GPtrArray *all,
                       const GArray *places, const ClaMistake *sought)
{
    ClaExamples *const *examples = (ClaExamples *const *) all->pdata;
    const ClaSourcePlace *place = (const ClaSourcePlace *) places->data;

    for (guint first = 0, end = 0; first < all->len && cla_task_ok(task); first = end) {
        gboolean wanted = !sought;

        do
            wanted |= sought && sought->examples == examples[end];
        while (++end < all->len && !ends_launch(examples[end - 1]->overload) &&
               g_str_equal(place[end].kernel, place[first].kernel));
        if (wanted)
            cla_launch_shared(task, source, examples + first, place + first, end - first, sought);
    }
}

static void judge(ClaTask *task, const char *source, const GPtrArray *all, const GArray *places)
{
    g_autoptr(GString) more = g_string_new(NULL);
    ClaMistake worst = find_worst(all, more);

    if (!worst.examples)
        return;

    ClaMistake shown = narrow(task, &worst);
    if (!shown.examples) {
        launch_all(task, source, all, places, &worst);
        cla_text_add_sentence(more, "That was in a program of many calls; alone it is right.");
    }
    report(task, &worst, &shown, more->str);
}

/* Returns whether there was any overload to try. */
static gboolean check_shared(ClaTask *task, const GPtrArray *overloads)
{
    g_autofree ClaSourcePlace *places = g_new0(ClaSourcePlace, overloads->len);
    g_autofree char *source = cla_source_write_shared(overloads, places);
    g_autoptr(GArray) own_places = g_array_new(FALSE, FALSE, sizeof(ClaSourcePlace));
    g_autoptr(GPtrArray) all = g_ptr_array_new();

    for (guint i = 0; i < overloads->len; i++) {
        if (is_to_try(task, overloads->pdata[i])) {
            g_ptr_array_add(all, keep(task, cla_examples_new(overloads->pdata[i])));
            g_array_append_val(own_places, places[i]);
        }
    }
    if (all->len == 0)
        return FALSE;
    launch_all(task, source, all, own_places, NULL);
    if (cla_task_ok(task))
        judge(task, source, all, own_places);
    return TRUE;
}

/* Likewise. A crash leaves the kernel file that was running, so the shortest files come first.
 * A wrong value waits until all have run, since a later one may crash. */
static gboolean check_alone(ClaTask *task, const GPtrArray *overloads)
{
    gboolean tried = FALSE;
    ClaMistake worst = none;

    for (guint i = 0; i < 2 * overloads->len && cla_task_ok(task); i++) {
        const ClaOverload *overload = overloads->pdata[i % overloads->len];
        gboolean brief = i < overloads->len;

        if (!is_to_try(task, overload) ||
            (brief && (overload->table->items || *task->job->variant)))
            continue;

        ClaExamples *examples = keep(task, cla_examples_new(overload));
        if (brief)
            examples = keep(task, cla_examples_repeat(examples, 0, 1, TRUE));

        ClaMistake mistake = cla_launch_alone(task, examples, &none);
        if (cla_mistake_outranks(&mistake, &worst))
            worst = mistake;
        tried = TRUE;
    }
    if (worst.examples && cla_task_ok(task)) {
        ClaMistake shown = narrow(task, &worst);

        report(task, &worst, &shown, "");
    }
    return tried;
}

static GPtrArray *list_overloads(ClaTask *task)
{
    const ClaJob *job = task->job;
    char *const own[] = {job->case_name, NULL};

    return cla_task_keep(task,
                         cla_overloads_list(task->detail, *job->companions ? job->companions : own,
                                            task->abilities, job->all_widths),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void check(ClaTask *task, const GPtrArray *overloads)
{
    if (!(*task->job->companions ? check_shared : check_alone)(task, overloads))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "%s",
                      N_("The device does not claim this function."));
}

static void prepare(ClaTask *task, G_GNUC_UNUSED gpointer state)
{
    check(task, list_overloads(task));
}

static void prepare_briefly(ClaTask *task, G_GNUC_UNUSED gpointer state)
{
    GPtrArray *overloads = list_overloads(task);

    for (guint i = overloads->len; i-- > 0;) {
        ClaOverload *overload = overloads->pdata[i];

        overload->everyday = TRUE;
        if (overload->type != cla_task_format(task)->type || overload->width > 1)
            g_ptr_array_remove_index(overloads, i);
    }
    check(task, overloads);
}

static void describe(gconstpointer detail, ClaBenchmarkInfo *info)
{
    const ClaBuiltinTable *table = detail;
    gboolean has_cases = *info->cases != NULL;

    for (const ClaBuiltin *function = table->functions; !has_cases && function->name; function++)
        cla_text_append(&info->cases, function->name);
    info->cases_per_program = table->functions_per_program;
}

const ClaMethod cla_builtin_method = {.describe = describe, .prepare = prepare};
const ClaMethod cla_builtin_brief_method = {.describe = describe, .prepare = prepare_briefly};
