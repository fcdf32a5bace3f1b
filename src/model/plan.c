#include "model/plan.h"

#include "base/text.h"
#include "model/run-kind.h"

static const ClaField cla_size_range_fields[] = {
    CLA_FIELD(ClaSizeRange, family, LINE, NULL),
    CLA_FIELD(ClaSizeRange, from, INTEGER, NULL),
    CLA_FIELD(ClaSizeRange, to, INTEGER, NULL),
};
CLA_DEFINE_RECORD(ClaSizeRange, cla_size_range);

static const ClaField cla_matrix_info_fields[] = {
    CLA_FIELD(ClaMatrixInfo, name, LINE, NULL),
    CLA_FIELD(ClaMatrixInfo, rows, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, cols, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, nnz, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, shortest_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, median_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, longest_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, empty_rows, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, sum, NUMBER, NULL),
    CLA_FIELD(ClaMatrixInfo, frobenius, NUMBER, NULL),
    CLA_FIELD(ClaMatrixInfo, reading, RECORD, &cla_matrix_reading_type),
};
CLA_DEFINE_RECORD(ClaMatrixInfo, cla_matrix_info);

static const ClaField cla_kernel_file_fields[] = {
    CLA_FIELD(ClaKernelFile, name, LINE, NULL),
    CLA_FIELD(ClaKernelFile, source, BYTES, NULL),
    CLA_FIELD(ClaKernelFile, tests, LINES, NULL),
    CLA_FIELD(ClaKernelFile, units, LINES, NULL),
    CLA_FIELD(ClaKernelFile, sweeps, LINES, NULL),
    CLA_FIELD(ClaKernelFile, module, BYTES, NULL),
    CLA_FIELD(ClaKernelFile, folder, BYTES, NULL),
    CLA_FIELD(ClaKernelFile, paths, LINES, NULL),
    CLA_FIELD(ClaKernelFile, root, BYTES, NULL),
    CLA_FIELD(ClaKernelFile, launch_counts, INTEGERS, NULL),
};
CLA_DEFINE_RECORD(ClaKernelFile, cla_kernel_file);

const char *const cla_preset_names[] = {"quick", "standard", "thorough", NULL};

#define NAME(name) #name,
static const char *const kind_names[] = {CLA_RUN_KINDS(NAME) NULL};

static const ClaField cla_plan_fields[] = {
    {"aim", CLA_FIELD_ENUM, offsetof(ClaPlan, kind), kind_names},
    CLA_FIELD(ClaPlan, preset, ENUM, cla_preset_names),
    CLA_FIELD(ClaPlan, contexts, LINES, NULL),
    CLA_FIELD(ClaPlan, families, LINES, NULL),
    CLA_FIELD(ClaPlan, benchmarks, LINES, NULL),
    CLA_FIELD(ClaPlan, cases, LINES, NULL),
    CLA_FIELD(ClaPlan, precisions, BITS, cla_precision_names),
    CLA_FIELD(ClaPlan, sizes, INTEGERS, NULL),
    CLA_FIELD(ClaPlan, shapes, LINES, NULL),
    CLA_FIELD(ClaPlan, ranges, RECORDS, &cla_size_range_type),
    CLA_FIELD(ClaPlan, matrices, RECORDS, &cla_matrix_info_type),
    CLA_FIELD(ClaPlan, profile, LINE, NULL),
    CLA_FIELD(ClaPlan, same_kernels, BOOLEAN, NULL),
    CLA_FIELD(ClaPlan, timeout, NUMBER, NULL),
    CLA_FIELD(ClaPlan, kernel_files, RECORDS, &cla_kernel_file_type),
    CLA_FIELD(ClaPlan, repeat, INTEGER, NULL),
    CLA_FIELD(ClaPlan, build_options, LINE, NULL),
    CLA_FIELD(ClaPlan, environment, LINES, NULL),
    CLA_FIELD(ClaPlan, no_cache, BOOLEAN, NULL),
    CLA_FIELD(ClaPlan, tunings, RECORDS, &cla_tuning_type),
    CLA_FIELD(ClaPlan, budget, NUMBER, NULL),
    CLA_FIELD(ClaPlan, duration, NUMBER, NULL),
    CLA_FIELD(ClaPlan, seed, INTEGER, NULL),
    CLA_FIELD(ClaPlan, memory_share, NUMBER, NULL),
    CLA_FIELD(ClaPlan, undiagnosed, BOOLEAN, NULL),
    CLA_FIELD(ClaPlan, known_failures, LINES, NULL),
    CLA_FIELD(ClaPlan, tolerance, NUMBER, NULL),
    CLA_FIELD(ClaPlan, output_folder, LINE, NULL),
    CLA_FIELD(ClaPlan, empty_files, LINES, NULL),
    CLA_FIELD(ClaPlan, readable, LINES, NULL),
    CLA_FIELD(ClaPlan, command, BYTES, NULL),
    CLA_FIELD(ClaPlan, results, BYTES, NULL),
    CLA_FIELD(ClaPlan, program, LINE, NULL),
    CLA_FIELD(ClaPlan, hosts, LINES, NULL),
    CLA_FIELD(ClaPlan, copy_to, LINES, NULL),
    CLA_FIELD(ClaPlan, slurm, BOOLEAN, NULL),
    CLA_FIELD(ClaPlan, slurm_options, LINES, NULL),
    CLA_FIELD(ClaPlan, remote_only, BOOLEAN, NULL),
};
CLA_DEFINE_RECORD(ClaPlan, cla_plan);

void cla_plan_add_size(ClaPlan *plan, gint64 size)
{
    g_return_if_fail(plan != NULL);

    guint place = 0;

    while (place < plan->sizes->len && g_array_index(plan->sizes, gint64, place) < size)
        place++;
    if (place == plan->sizes->len || g_array_index(plan->sizes, gint64, place) != size)
        g_array_insert_val(plan->sizes, place, size);
}

static void add_named(GPtrArray *records, gconstpointer record, gsize name_offset)
{
    gpointer copy = cla_record_copy(record);
    char **name = G_STRUCT_MEMBER_P(copy, name_offset);
    g_autofree char **taken = g_new0(char *, records->len + 1);

    for (guint i = 0; i < records->len; i++)
        taken[i] = G_STRUCT_MEMBER(char *, records->pdata[i], name_offset);
    cla_text_take(name, cla_text_unique(taken, *name));
    g_ptr_array_add(records, copy);
}

void cla_plan_add_matrix(ClaPlan *plan, const ClaMatrixInfo *matrix)
{
    g_return_if_fail(plan != NULL && matrix != NULL);

    add_named(plan->matrices, matrix, offsetof(ClaMatrixInfo, name));
}

void cla_plan_add_kernel_file(ClaPlan *plan, const ClaKernelFile *file)
{
    g_return_if_fail(plan != NULL && file != NULL);

    add_named(plan->kernel_files, file, offsetof(ClaKernelFile, name));
}

gboolean cla_plan_has_context(const ClaPlan *plan, const ClaContext *context)
{
    return !*plan->contexts || cla_text_listed(plan->contexts, context->id) ||
           cla_text_listed(plan->contexts, context->sdk);
}

gboolean cla_plan_is_specific(const ClaPlan *plan)
{
    return *plan->benchmarks || *plan->cases || *plan->shapes || plan->precisions ||
           plan->sizes->len + plan->matrices->len + plan->kernel_files->len > 0;
}
