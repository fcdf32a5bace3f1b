#include "benchmarks/kernel/build.h"

#include "base/text.h"
#include "benchmarks/kernel/controls.h"
#include "benchmarks/kernel/tailoring.h"
#include "formats/kernel/controls.h"
#include "formats/kernel/source.h"
#include "worker/signature.h"

static void require_extensions(ClaTask *task, const char *wanted, char *const *offered)
{
    g_auto(GStrv) names = g_strsplit(wanted ? wanted : "", " ", -1);

    for (char **name = names; *name; name++)
        if (!cla_text_listed(offered, *name))
            cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs the extension %s.", *name);
}

static void require_match(ClaTask *task, const char *pattern, const char *name)
{
    if (pattern && !g_regex_match_simple(pattern, name, 0, 0))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It is only for names that match %s.", pattern);
}

static void check_needs(ClaTask *task, const ClaKernelHeader *header)
{
    const ClaDevice *device = task->abilities;

    if (header->least_version > device->language_version)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs OpenCL C %u.%u.",
                      (guint) header->least_version / 10, (guint) header->least_version % 10);
    cla_tailoring_check_version(task, header);
    require_match(task, header->platform_pattern, task->device->platform);
    require_match(task, header->device_pattern, task->device->device);
    require_extensions(task, header->platform_extensions, device->platform_extensions);
    require_extensions(task, header->device_extensions, device->extensions);
    if (g_bytes_get_size(task->kernel_file->module) > 0 && !device->spirv)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs an SDK that takes SPIR-V.");
    if (header->needs_images && !device->images)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs a device with images.");
}

/* Unless it is told otherwise, a compiler takes the source for its latest OpenCL C 1.x. */
static char *join_options(const ClaTask *task, const ClaKernelHeader *header)
{
    GString *options = g_string_new(header->build_options);
    guint offered = task->abilities->language_version;
    guint version = header->most_version ? MIN(header->most_version, offered) : offered;

    if (!strstr(options->str, "-cl-std") && !strstr(task->job->options, "-cl-std") &&
        (header->least_version >= 20 || (version == 11 && offered > 11)))
        g_string_append_printf(options, " -cl-std=CL%u.%u", version / 10, version % 10);
    return g_string_free(options, FALSE);
}

/* Each takes the place of any other for its name. */
static void add_defines(char **options, char *const *defines)
{
    for (; *defines; defines++) {
        g_autofree char *pattern = g_strdup_printf("(^| )-D ?%.*s(=[^ ]*)?(?= |$)",
                                                   (int) strcspn(*defines, "="), *defines);
        g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
        g_autofree char *others = g_regex_replace_literal(regex, *options, -1, 0, "", 0, NULL);

        cla_text_take(options, g_strconcat(others, " -D", *defines, NULL));
    }
}

/* A compiler is right to refuse what needs an extension that its SDK does not offer. */
static void excuse_lack(ClaTask *task)
{
    g_auto(GStrv) names = cla_text_find_all(task->attempt->log, "requires (cl_\\w+)", 1);

    if (task->attempt->status == CLA_STATUS_BUILD_FAILED && *names &&
        !cla_text_listed(task->abilities->extensions, *names))
        cla_attempt_fail(task->attempt, CLA_STATUS_UNSUPPORTED, CLA_STAGE_NONE,
                         "It needs the extension %s.", *names);
}

/* It cannot be seen in the line that the compiler names. */
static void point_out_odd_space(ClaAttempt *attempt, const char *source)
{
    gunichar space =
        attempt->status == CLA_STATUS_BUILD_FAILED ? cla_source_find_odd_space(source) : 0;

    if (space)
        cla_text_take(&attempt->detail,
                      g_strdup_printf("The code has a no-break space or the like (U+%04X), which "
                                      "not every compiler takes; type plain ones. %s",
                                      space, attempt->detail));
}

ClaProgram cla_kernel_build(ClaTask *task, const char *source, const ClaKernelHeader *header,
                            const ClaKernelTest *test, gboolean described)
{
    gsize module_size = 0;
    const guint32 *module = g_bytes_get_data(task->kernel_file->module, &module_size);
    g_autofree char *options = join_options(task, header);

    check_needs(task, header);
    if (!cla_task_ok(task))
        return (ClaProgram){0};
    if (module_size > 0) {
        g_autofree char *all = g_strjoin(" ", task->job->options, header->build_options, NULL);

        if (task->job->controls)
            cla_text_take(&all, cla_controls_rewrite_options(all, task->job));
        return cla_program_build_spirv(task, module, module_size / sizeof *module, g_strstrip(all));
    }
    if (test)
        add_defines(&options, test->defines);
    if (described && task->abilities->version >= 12)
        cla_text_take(&options, g_strjoin(" ", options, CLA_SIGNATURE_OPTION, NULL));

    g_autofree char *controlled = NULL;
    if (task->job->controls) {
        controlled = cla_controls_make_source(task->job, source, options);
        cla_text_take(&options, cla_controls_rewrite_options(options, task->job));
    }

    ClaBuild build = {controlled ? controlled : source, options, .redefined = task->job->parameters,
                      .from_source = described};
    if (header->must_not_build) {
        cla_program_build_invalid(task, &build);
        return (ClaProgram){0};
    }

    ClaProgram program = cla_program_build(task, &build);
    excuse_lack(task);
    point_out_odd_space(task->attempt, source);
    return program;
}
