#include "benchmarks/common/kernels.h"

#include "benchmarks/common/values.h"

#include <gio/gio.h>

#define RESOURCE_FOLDER "/io/github/clarena/kernels/"
#define MAX_WIDTH 16

gsize cla_kernels_width(ClaTask *task)
{
    gsize width = cla_task_parameter(task, "VECTOR_BYTES") / cla_values_size(task);

    return CLAMP(width, 1, MAX_WIDTH);
}

static void append_file(GString *source, const char *file)
{
    g_autofree char *path = g_strconcat(RESOURCE_FOLDER, file, NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    g_string_append_len(source, g_bytes_get_data(text, NULL), (gssize) g_bytes_get_size(text));
}

char *cla_kernels_source(const char *const *files, guint count)
{
    GString *source = g_string_new(NULL);

    for (guint i = 0; i < count; i++)
        if (files[i])
            append_file(source, files[i]);
    return g_string_free(source, FALSE);
}

int cla_kernels_precision(const ClaTask *task)
{
    ClaScalar type = cla_task_sum_format(task)->type;

    return cla_scalar_is_real(type) ? 8 * (int) cla_scalar_size(type) : 0;
}

/* An option that the source never reads would keep like programs from sharing one build. */
static gboolean is_needed(const ClaKernels *kernels, const char *source, const char *parameter)
{
    g_autofree char *name = g_strndup(parameter, strcspn(parameter, "="));
    g_autofree char *define = g_strconcat("-D", name, "=", NULL);

    if (g_str_equal(name, "GROUP") || (kernels->defines && strstr(kernels->defines, define)))
        return FALSE;
    return strstr(source, name) != NULL;
}

static char *join_options(ClaTask *task, const ClaKernels *kernels, const char *source)
{
    GString *options = g_string_new(NULL);

    g_string_printf(options, "-DPRECISION=%d -DWIDTH=%zu -DGROUP=%zu -DGPU_VARIANT=%d%s",
                    cla_kernels_precision(task), kernels->width, kernels->group,
                    cla_task_is_gpu_variant(task),
                    cla_task_is_in_lanes(task) ? " -DIN_LANES=1" : "");
    for (char **parameter = task->job->parameters; *parameter; parameter++) {
        if (g_str_has_prefix(*parameter, "REGISTERS=") &&
            cla_program_has_extension(task, "cl_nv_compiler_options"))
            g_string_append_printf(options, " -cl-nv-maxrregcount=%zu",
                                   cla_task_parameter(task, "REGISTERS"));
        else if (is_needed(kernels, source, *parameter))
            g_string_append_printf(options, " -D%s", *parameter);
    }
    if (kernels->defines)
        g_string_append_printf(options, " %s", kernels->defines);
    return g_string_free(options, FALSE);
}

ClaProgram cla_kernels_build(ClaTask *task, ClaKernels kernels)
{
    kernels.group = kernels.group ? kernels.group : cla_task_parameter(task, "GROUP");
    kernels.width = kernels.width ? kernels.width : cla_kernels_width(task);

    const char *files[CLA_MAX_HELPERS + 2] = {"common/prelude.cl",
                                              [CLA_MAX_HELPERS + 1] = kernels.file};
    memcpy(files + 1, kernels.helpers, sizeof kernels.helpers);

    g_autofree char *source = cla_kernels_source(files, G_N_ELEMENTS(files));
    g_autofree char *options = join_options(task, &kernels, source);

    return cla_program_build(
        task, &(ClaBuild){.source = source,
                          .options = options,
                          .group = kernels.group,
                          .local_bytes = cla_task_is_gpu_variant(task) ? kernels.local_bytes : 0,
                          .once = kernels.once,
                          .revise = kernels.revise});
}

gsize cla_kernels_groups(ClaTask *task, gsize count, const char *items)
{
    return cla_divide_up(MAX(count, 1),
                         cla_task_parameter(task, "GROUP") * cla_task_parameter(task, items));
}

gsize cla_kernels_team(ClaTask *task)
{
    return cla_task_is_gpu_variant(task) ? cla_task_parameter(task, "GROUP") : 1;
}

gsize cla_kernels_groups_for_teams(ClaTask *task, gsize teams)
{
    return cla_divide_up(teams * cla_kernels_team(task), cla_task_parameter(task, "GROUP"));
}
