#include "model/plan-scope.h"

#include "base/text.h"
#include "model/attempt.h"

#include <glib/gi18n.h>

/* `capture` names a file for its contents. So many digits of that tell two tests of one name
 * apart. */
#define CAPTURED_PREFIX "program-"
#define CAPTURED_DIGITS 12
#define TELLING_DIGITS 6

#define ADDRESS(name) &cla_kind_##name,
static const ClaRunKind *const kinds[] = {CLA_RUN_KINDS(ADDRESS)};

const ClaRunKind *cla_plan_kind(const ClaPlan *plan)
{
    return kinds[plan->kind];
}

void cla_plan_set_kind(ClaPlan *plan, const ClaRunKind *kind)
{
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i] == kind)
            plan->kind = i;
}

const char *cla_plan_label(const ClaPlan *plan)
{
    const char *presets[] = {_("Quick preset"), _("Standard preset"), _("Thorough preset")};
    const char *label = cla_plan_kind(plan)->label;

    return label ? _(label) : presets[plan->preset];
}

GPtrArray *cla_plan_list_contexts(const ClaPlan *plan, const ClaSystem *system)
{
    if (cla_plan_kind(plan)->list_contexts)
        return cla_plan_kind(plan)->list_contexts(plan, system);

    GPtrArray *contexts = g_ptr_array_new();
    for (guint i = 0; i < system->contexts->len; i++)
        if (cla_plan_has_context(plan, system->contexts->pdata[i]))
            g_ptr_array_add(contexts, system->contexts->pdata[i]);
    return contexts;
}

GPtrArray *cla_plan_list_offer(const ClaPlan *plan, const ClaSystem *system)
{
    g_return_val_if_fail(plan != NULL && system != NULL, NULL);

    const ClaBenchmarkInfo *kernel = cla_system_benchmark(system, CLA_BENCHMARK_KERNEL);
    GPtrArray *offer = g_ptr_array_new();

    if (plan->kernel_files->len > 0 && kernel)
        g_ptr_array_add(offer, (gpointer) kernel);
    else if (cla_plan_kind(plan)->offer)
        cla_plan_kind(plan)->offer(offer, system);
    else
        g_ptr_array_extend(offer, system->benchmarks, NULL, NULL);
    return offer;
}

gboolean cla_plan_names_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return cla_text_listed(plan->benchmarks, benchmark->name) ||
           cla_text_listed(plan->benchmarks, benchmark->family);
}

gboolean cla_plan_has_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    if (*plan->benchmarks)
        return cla_plan_names_benchmark(plan, benchmark);
    if (*plan->families && !cla_text_listed(plan->families, benchmark->family))
        return FALSE;
    if (*plan->shapes && plan->sizes->len == 0 && !benchmark->takes_shape)
        return FALSE;
    if (*plan->cases)
        return cla_plan_names_case(plan, benchmark);
    return !cla_plan_kind(plan)->is_usual || cla_plan_kind(plan)->is_usual(plan, benchmark);
}

static void clear_case(gpointer data)
{
    g_free(((ClaCase *) data)->name);
    g_free(((ClaCase *) data)->label);
}

/* NULL unless `capture` has named @file. */
static const char *find_digits(const ClaKernelFile *file)
{
    if (!g_str_has_prefix(file->name, CAPTURED_PREFIX))
        return NULL;

    const char *digits = file->name + strlen(CAPTURED_PREFIX);
    return strspn(digits, "0123456789abcdef") == CAPTURED_DIGITS ? digits : NULL;
}

/* Each test is a case, and so is a file that has none. */
static void add_kernel_cases(GArray *cases, const GPtrArray *files)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < files->len; i++)
        for (char **name = ((ClaKernelFile *) files->pdata[i])->tests; *name; name++)
            if (!g_hash_table_add(seen, *name))
                g_hash_table_add(shared, *name);
    for (guint i = 0; i < files->len; i++) {
        const ClaKernelFile *file = files->pdata[i];
        const char *digits = *file->tests ? find_digits(file) : NULL;

        for (guint test = 0; test == 0 || (*file->tests && file->tests[test]); test++) {
            const char *name = file->tests[test];
            ClaCase own = {g_strjoin("/", file->name, name, NULL), .kernel_file = i + 1,
                           .test = test};

            if (digits && g_hash_table_contains(shared, name))
                own.label = g_strdup_printf("%s (%.*s)", name, TELLING_DIGITS, digits);
            else if (digits)
                own.label = g_strdup(name);
            g_array_append_val(cases, own);
        }
    }
}

GArray *cla_plan_list_cases(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    g_return_val_if_fail(plan != NULL && benchmark != NULL, NULL);

    GArray *cases = g_array_new(FALSE, FALSE, sizeof(ClaCase));

    g_array_set_clear_func(cases, clear_case);
    if (g_str_equal(benchmark->name, CLA_BENCHMARK_KERNEL))
        add_kernel_cases(cases, plan->kernel_files);
    for (guint i = 0; benchmark->takes_matrix && i < plan->matrices->len; i++) {
        const ClaMatrixInfo *matrix = plan->matrices->pdata[i];

        g_array_append_vals(cases, &(ClaCase){g_strdup(matrix->name), .matrix = i + 1}, 1);
    }
    if (cases->len > 0)
        return cases;
    for (char **name = benchmark->cases; *name; name++)
        g_array_append_vals(cases, &(ClaCase){.name = g_strdup(*name)}, 1);
    return cases;
}

/* Files of version 0.1.0 have shorter lists. */
static const char *find_entry(char *const *list, gint64 index)
{
    for (; *list && index > 0; index--)
        list++;
    return *list ? *list : "";
}

GStrv cla_plan_list_case_names(const ClaPlan *plan, const ClaCase *own)
{
    GStrv names = g_strdupv((char *[]){own->name, own->label, NULL});

    if (!own->kernel_file)
        return names;

    const ClaKernelFile *file = plan->kernel_files->pdata[own->kernel_file - 1];
    const char *test = file->tests[own->test];
    /* The later launches of a captured kernel are NAME-2 and so on. */
    g_autofree char *kernel =
        test && find_digits(file) ? g_strndup(test, strcspn(test, "-")) : NULL;
    const char *others[] = {file->name, test, kernel, find_entry(file->sweeps, own->test)};

    for (guint i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i] && *others[i])
            cla_text_append_once(&names, others[i]);
    return names;
}

gboolean cla_plan_has_case(const ClaPlan *plan, const ClaCase *own)
{
    g_auto(GStrv) names = cla_plan_list_case_names(plan, own);

    for (char **name = names; *name; name++)
        if (cla_text_listed(plan->cases, *name))
            return TRUE;
    return FALSE;
}

gboolean cla_plan_names_case(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    g_autoptr(GArray) cases = cla_plan_list_cases(plan, benchmark);

    for (guint i = 0; *plan->cases && i < cases->len; i++)
        if (cla_plan_has_case(plan, &g_array_index(cases, ClaCase, i)))
            return TRUE;
    return FALSE;
}

void cla_plan_describe_test(const ClaPlan *plan, ClaJob *job)
{
    g_return_if_fail(plan != NULL && job != NULL && job->kernel_file > 0);

    const ClaKernelFile *file = plan->kernel_files->pdata[job->kernel_file - 1];
    const char *sweep = find_entry(file->sweeps, job->test);

    job->builds_only = !*file->tests;
    job->tolerance = plan->tolerance;
    if (job->test < file->launch_counts->len)
        job->launch_count = g_array_index(file->launch_counts, gint64, job->test);
    job->saves_outputs = *plan->output_folder != '\0';
    if (*sweep)
        cla_text_take(&job->sweep, g_strjoin("/", file->name, sweep, NULL));
    if (cla_plan_kind(plan)->timed)
        cla_text_set(&job->unit,
                     job->builds_only ? CLA_KERNEL_TIME_UNIT : find_entry(file->units, job->test));
}
