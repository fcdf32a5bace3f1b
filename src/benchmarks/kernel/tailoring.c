#include "benchmarks/kernel/tailoring.h"

#include "base/text.h"

/* Of OpenCL 3.0, whose headers are not ours. */
#define NON_UNIFORM_WORK_GROUP_SUPPORT 0x1065
#define OPENCL_C_FEATURES 0x106F

typedef struct {
    cl_uint version;
    char name[64];
} NamedVersion;

#define ERROR_LINE "(?im)^(?!.*warning:).*(?:error|undefined|unresolved|cannot find).*$"

/* What every SDK has to take. */
#define PORTABLE_OPTION                                                                            \
    "^-(?:[DI].*|w|Werror|cl-(?:std=.*|single-precision-constant|denorms-are-zero|opt-disable|"    \
    "mad-enable|no-signed-zeros|unsafe-math-optimizations|finite-math-only|fast-relaxed-math|"     \
    "kernel-arg-info))$"

/* A compiler's error with these words is no fault where none of the names is offered. */
static const struct {
    const char *words;
    const char *names;
} optional_parts[] = {
    {"(?:\\b|_)[Dd]ouble\\d*\\b", "cl_khr_fp64"},
    {"(?:\\b|convert_|as_)half\\d*\\b|read_imageh|write_imageh", "cl_khr_fp16"},
    {"intel_sub_group_", "cl_intel_subgroups"},
    {"sub_group_(?:ballot|inverse_ballot|broadcast_first)", "cl_khr_subgroup_ballot"},
    {"(?<!intel_)sub_group_shuffle", "cl_khr_subgroup_shuffle"},
    {"sub_group_(?:non_uniform|elect)", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group", "cl_khr_subgroups cl_intel_subgroups __opencl_c_subgroups"},
    {"work_group_(?:all|any|broadcast|reduce|scan)", "__opencl_c_work_group_collective_functions"},
    {"\\bto_(?:global|local|private)\\b|__generic|changes address space",
     "__opencl_c_generic_address_space"},
    {"program scope variable must reside", "__opencl_c_program_scope_global_variables"},
    {"memory_order_(?:acq|release)", "__opencl_c_atomic_order_acq_rel"},
    {"memory_order_seq_cst|'atomic_(?:load|store|exchange|fetch_[a-z]+)'",
     "__opencl_c_atomic_order_seq_cst"},
    {"memory_scope_device", "__opencl_c_atomic_scope_device"},
    {"\\batom_[a-z]+|atomic_u?long", "cl_khr_int64_base_atomics"},
    {"\\bamd_[a-z]+", "cl_amd_media_ops"},
};

/* These hold for one compiler or one size of memory, and OpenCL has no name for them. */
static const struct {
    const char *words;
    const char *reason;
} private_parts[] = {
    {"\\basm\\b|inline assembly|__builtin_(?:amdgcn|IB|ia32)_|__nvvm_",
     "It has the instructions of another device."},
    {"too much shared data|local memory (?:limit exceeded|\\(\\d+\\) exceeds)",
     "It needs more local memory than the SDK allows."},
    {"too much global constant data", "It needs more constant memory than the SDK allows."},
};

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* Its extensions, and its optional features of OpenCL C. */
static GStrv list_offers(const ClaDevice *device)
{
    GStrv offers = g_strdupv(device->extensions);
    NamedVersion features[128] = {0};

    if (device->version >= 30)
        clGetDeviceInfo(device->id, OPENCL_C_FEATURES, sizeof features, features, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(features) && *features[i].name; i++) {
        g_autofree char *name = g_strndup(features[i].name, sizeof features[i].name);

        cla_text_append(&offers, name);
    }
    return offers;
}

static gboolean offers_any(const ClaDevice *device, char *const *offers, char *const *names)
{
    for (; *names; names++)
        /* Before OpenCL 3.0 made them optional, the features were a part of OpenCL C 2.0. */
        if (cla_text_listed(offers, *names) ||
            (**names == '_' && device->version < 30 && device->language_version >= 20))
            return TRUE;
    return FALSE;
}

static char *find_missing_part(const ClaDevice *device, const char *errors)
{
    g_auto(GStrv) offers = list_offers(device);
    g_auto(GStrv) named =
        cla_text_find_all(errors, "\\b(?:cl_(?:khr|ext|amd|arm|intel|nv)|__opencl_c)_\\w+", 0);

    for (char **name = named; *name; name++)
        if (!offers_any(device, offers, (char *[]){*name, NULL}))
            return g_strdup_printf("It needs %s.", *name);
    for (guint i = 0; i < G_N_ELEMENTS(optional_parts); i++) {
        g_auto(GStrv) names = g_strsplit(optional_parts[i].names, " ", -1);

        if (matches(optional_parts[i].words, errors) && !offers_any(device, offers, names))
            return g_strdup_printf("It needs %s.", *names);
    }
    return NULL;
}

/* Of OpenCL C: 12 for 1.2, or 0 if @options ask for none. */
static guint find_version(const char *options)
{
    g_auto(GStrv) asked = cla_text_find_all(options, "(?<=-cl-std=CL)\\d\\.\\d", 0);

    return *asked ? 10 * (asked[0][0] - '0') + asked[0][2] - '0' : 0;
}

/* Not every SDK says which option it has refused. */
static gboolean takes_option(const ClaTask *task, const char *option)
{
    const char *source = "kernel void nothing(global int *out) { *out = 0; }";
    cl_program program = clCreateProgramWithSource(task->session->context, 1, &source, NULL, NULL);

    if (!program)
        return TRUE;

    cl_int code = clBuildProgram(program, 1, &task->abilities->id, option, NULL, NULL);

    clReleaseProgram(program);
    return code == CL_SUCCESS;
}

static char *find_private_part(const ClaTask *task, const char *options, const char *errors)
{
    g_auto(GStrv) words = cla_text_find_all(options, "(?:[^ \"]|\"[^\"]*\")+", 0);

    for (guint i = 0; i < G_N_ELEMENTS(private_parts); i++)
        if (matches(private_parts[i].words, errors))
            return g_strdup(private_parts[i].reason);
    for (char **word = words; *word; word++)
        if (**word == '-' && !matches(PORTABLE_OPTION, *word) && !takes_option(task, *word) &&
            takes_option(task, ""))
            return g_strdup_printf("It needs the build option %s.", *word);
    return NULL;
}

static char *explain_build(const ClaTask *task, const char *options)
{
    g_auto(GStrv) lines = cla_text_find_all(task->attempt->log, ERROR_LINE, 0);
    g_autofree char *errors = g_strjoinv("\n", lines);
    char *missing = find_missing_part(task->abilities, errors);

    return missing ? missing : find_private_part(task, options, errors);
}

static gboolean takes_uneven_groups(const ClaDevice *device, const char *options)
{
    cl_bool offered = device->version >= 20;

    if (device->version >= 30 && clGetDeviceInfo(device->id, NON_UNIFORM_WORK_GROUP_SUPPORT,
                                                 sizeof offered, &offered, NULL) != CL_SUCCESS)
        return FALSE;
    return offered && find_version(options) >= 20;
}

static char *explain_launch(const ClaTask *task, const char *options, const ClaKernelTest *test)
{
    for (guint i = 0; i < test->dimensions; i++)
        if (test->local[i] > 0 && test->global[i] % test->local[i] != 0 &&
            !takes_uneven_groups(task->abilities, options))
            return g_strdup("Its local size does not divide its global size.");
    return NULL;
}

static gboolean is_foreign(const ClaTask *task, const ClaKernelHeader *header)
{
    g_autofree char *own = g_strjoin(" ", task->device->platform, task->device->driver, NULL);

    return header->captured_on && !g_str_equal(own, header->captured_on);
}

void cla_tailoring_check_version(ClaTask *task, const ClaKernelHeader *header)
{
    const ClaDevice *device = task->abilities;
    guint version = header->build_options ? find_version(header->build_options) : 0;

    /* A device of OpenCL 3.0 takes that language even if it names an older one as its own. */
    if (version > (version >= 30 ? device->version : device->language_version) &&
        is_foreign(task, header))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs OpenCL C %u.%u.", version / 10,
                      version % 10);
}

/* NULL if nothing shows that it fitted the capturing device any better. */
static char *explain(const ClaTask *task, const ClaKernelHeader *header, const ClaKernelTest *test)
{
    const ClaAttempt *attempt = task->attempt;
    const char *options = header->build_options ? header->build_options : "";
    gboolean ran_there = test->seen->len > 0;

    if (attempt->status == CLA_STATUS_UNSUPPORTED && (ran_there || is_foreign(task, header)))
        return g_strdup(attempt->detail);
    if (attempt->status == CLA_STATUS_BUILD_FAILED)
        return explain_build(task, options);
    if (attempt->status == CLA_STATUS_ERROR && attempt->stage == CLA_STAGE_LAUNCH && ran_there)
        return explain_launch(task, options, test);
    return NULL;
}

void cla_tailoring_excuse(ClaTask *task, const ClaKernelHeader *header, const ClaKernelTest *test)
{
    g_autofree char *reason = header->captured_on ? explain(task, header, test) : NULL;

    if (!reason)
        return;
    cla_attempt_fail(task->attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "The program tailored it to %s. %s", header->captured_on, reason);
    task->attempt->flags = CLA_FLAG_TAILORED;
    task->attempt->unfit = FALSE;
}
