#include "worker/program.h"

#include "base/binary-cache.h"
#include "base/text.h"
#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"
#include "worker/scratch.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <string.h>

/* More than either is taken for a driver's mistake. */
#define MAX_LOG (4 << 20)
#define MAX_BINARY (256 << 20)

/* Where the session holds the last program that was built `once`. */
#define ONCE_KEY ""

static char *read_log(const ClaSession *session, cl_program program)
{
    size_t size = 0;

    clGetProgramBuildInfo(program, session->device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    size = MIN(size, MAX_LOG);

    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, session->device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return cla_text_clean(log);
}

static GBytes *read_binary(cl_program program, ClaAttempt *outcome)
{
    size_t size = 0;

    /* PoCL compiles the kernels now. */
    cla_scratch_enter();
    gboolean sized = CLA_CALL(outcome, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES,
                              sizeof size, &size, NULL);
    cla_scratch_leave();
    if (!sized || size == 0 || size > MAX_BINARY)
        return NULL;

    g_autofree guchar *binary = g_malloc0(size);
    return CLA_CALL(outcome, clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof binary, &binary,
                    NULL)
               ? g_bytes_new_take(g_steal_pointer(&binary), size)
               : NULL;
}

/* From @binary, or if that is NULL from @source. */
static cl_program create(ClaTask *task, const char *source, GBytes *binary)
{
    const ClaSession *session = task->session;
    size_t size = 0;
    const guchar *data = binary ? g_bytes_get_data(binary, &size) : NULL;
    cl_int code = CL_SUCCESS;
    cl_program program = binary
                             ? clCreateProgramWithBinary(session->context, 1, &session->device->id,
                                                         &size, &data, NULL, &code)
                             : clCreateProgramWithSource(session->context, 1, &source, NULL, &code);

    return cla_cl_error_check(task->attempt,
                              binary ? "clCreateProgramWithBinary" : "clCreateProgramWithSource",
                              code)
               ? program
               : NULL;
}

/* Has the session keep @program under @key in place of the last, unless making it has failed. */
static ClaBuilt *keep(ClaTask *task, const char *key, cl_program program, ClaBuildMode mode)
{
    const ClaSession *session = task->session;
    const ClaBuilt *old = g_hash_table_lookup(session->programs, key);
    ClaBuilt built = {program, mode, .log = program ? read_log(session, program) : g_strdup("")};

    if (!cla_task_ok(task)) {
        cla_text_take(&task->attempt->log, built.log);
        return NULL;
    }
    if (old)
        CLA_CALL(task->attempt, clReleaseProgram, old->handle);
    cla_channel_enter_ours(CLA_STAGE_BUILD);
    g_hash_table_insert(session->programs, g_strdup(key), g_memdup2(&built, sizeof built));
    return g_hash_table_lookup(session->programs, key);
}

static cl_program build_created(ClaTask *task, cl_program program, const char *options)
{
    if (program)
        CLA_CALL(task->attempt, clBuildProgram, program, 1, &task->session->device->id, options,
                 NULL, NULL);
    return program;
}

static ClaBuilt *compile(ClaTask *task, const char *key, const char *source, GBytes *binary,
                         const char *options)
{
    cla_channel_enter(CLA_STAGE_BUILD);
    return keep(task, key, build_created(task, create(task, source, binary), options),
                binary ? CLA_BUILD_CACHED : CLA_BUILD_SOURCE);
}

static ClaBuilt *compile_revised(ClaTask *task, const char *key, const ClaBuild *build,
                                 const char *options)
{
    const ClaBuilt *plain = compile(task, ONCE_KEY, build->source, NULL, options);
    g_autoptr(GBytes) binary = plain ? read_binary(plain->handle, task->attempt) : NULL;
    g_autoptr(GBytes) revised = binary ? build->revise(binary) : NULL;

    if (revised)
        return compile(task, key, NULL, revised, options);
    task->attempt->unfit |= cla_task_ok(task);
    cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The SDK gives no binary that can be revised.");
    return NULL;
}

static char *join_options(const ClaTask *task, const ClaBuild *build)
{
    char *options = g_strstrip(g_strjoin(" ", build->options, task->job->options, NULL));

    for (char *const *define = build->redefined; define && *define; define++) {
        g_autofree char *name = g_regex_escape_string(*define, (int) strcspn(*define, "="));
        g_autofree char *pattern = g_strdup_printf("(?<=-D|-D )%s=[^ ]*", name);
        g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);

        cla_text_take(&options, g_regex_replace_literal(regex, options, -1, 0, *define, 0, NULL));
    }
    return options;
}

/* The tests of a user's file ask for one program, whose source grows with their number. Comparing
 * that takes a hundredth of the time that its checksum does. */
static char *find_key(const char *owner, const char *options, const char *source)
{
    static struct {
        char *owner;
        char *options;
        char *source;
        char *key;
    } last;

    if (last.key && g_str_equal(last.owner, owner) && g_str_equal(last.options, options) &&
        g_str_equal(last.source, source))
        return g_strdup(last.key);
    cla_text_set(&last.owner, owner);
    cla_text_set(&last.options, options);
    cla_text_set(&last.source, source);
    cla_text_take(&last.key, cla_binary_cache_key(owner, options, source));
    return g_strdup(last.key);
}

ClaProgram cla_program_build(ClaTask *task, const ClaBuild *build)
{
    const ClaContext *device = task->device;
    ClaProgram program = {NULL, build->group, cla_trace_number(), build->revise != NULL};

    if ((gint64) build->group > device->max_work_group)
        cla_task_misfit(task, "work-items in a group", build->group, device->max_work_group);
    if ((gint64) build->local_bytes > device->local_memory_bytes)
        cla_task_misfit(task, "bytes of local memory", build->local_bytes,
                        device->local_memory_bytes);
    if (!cla_task_ok(task))
        return program;

    const char *owner = task->job->binaries;
    g_autofree char *options = join_options(task, build);
    g_autofree char *key =
        build->once ? g_strdup(ONCE_KEY) : find_key(owner, options, build->source);
    ClaBuilt *built = build->once ? NULL : g_hash_table_lookup(task->session->programs, key);
    gboolean cacheable = !built && !build->once && !build->from_source && *owner;
    g_autoptr(GBytes) binary = cacheable ? cla_binary_cache_load(key) : NULL;
    ClaBuildMode mode = binary ? CLA_BUILD_CACHED : CLA_BUILD_SOURCE;

    CLA_TRACE_WITH(BUILD, options, build->source, strlen(build->source), program.number,
                   built ? built->mode : mode);
    if (!built && !binary && build->revise)
        built = compile_revised(task, key, build, options);
    else if (!built)
        built = compile(task, key, build->source, binary, options);
    if (!built)
        return program;
    if (cacheable && !binary)
        built->unsaved = g_steal_pointer(&key);
    cla_trace_add(CLA_CALL_BUILD_LOG, NULL, built->log, strlen(built->log), NULL, 0);
    program.handle = built->handle;
    return program;
}

void cla_program_build_invalid(ClaTask *task, const ClaBuild *build)
{
    g_autofree char *options = join_options(task, build);

    CLA_TRACE_WITH(BUILD, options, build->source, strlen(build->source), cla_trace_number(),
                   CLA_BUILD_INVALID);
    cla_channel_enter(CLA_STAGE_BUILD);

    cl_program program = create(task, build->source, NULL);
    if (!program)
        return;
    if (clBuildProgram(program, 1, &task->session->device->id, options, NULL, NULL) == CL_SUCCESS)
        cla_task_fail(task, CLA_STATUS_WRONG, "It built, though it is meant not to.");
    CLA_CALL(task->attempt, clReleaseProgram, program);
}

ClaProgram cla_program_reload(ClaTask *task, ClaProgram program)
{
    ClaProgram again = {NULL, program.group, .number = cla_trace_number()};

    if (!cla_task_ok(task))
        return again;
    CLA_TRACE(RELOAD, again.number, program.number);
    cla_channel_enter(CLA_STAGE_BUILD);

    g_autoptr(GBytes) binary = read_binary(program.handle, task->attempt);
    const ClaBuilt *built = binary ? compile(task, ONCE_KEY, NULL, binary, "") : NULL;
    if (built)
        again.handle = built->handle;
    else
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The SDK gives no binary.");
    return again;
}

static ClaProgram compile_object(ClaTask *task, const char *key, const ClaBuild *build)
{
    g_autofree char *options = join_options(task, build);
    ClaProgram object = {.number = cla_trace_number()};

    if (!cla_task_ok(task))
        return object;
    CLA_TRACE_WITH(BUILD, options, build->source, strlen(build->source), object.number,
                   CLA_BUILD_OBJECT);
    cla_channel_enter(CLA_STAGE_BUILD);
    object.handle = create(task, build->source, NULL);
    if (object.handle)
        CLA_CALL(task->attempt, clCompileProgram, object.handle, 1, &task->session->device->id,
                 options, 0, NULL, NULL, NULL, NULL);
    keep(task, key, object.handle, CLA_BUILD_OBJECT);
    return object;
}

ClaProgram cla_program_link(ClaTask *task, const ClaBuild *first, const ClaBuild *second)
{
    ClaProgram one = compile_object(task, "first object", first);
    ClaProgram other = compile_object(task, "second object", second);
    ClaProgram linked = {NULL, first->group, .number = cla_trace_number()};
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return linked;
    CLA_TRACE(LINK, linked.number, one.number, other.number);
    cla_channel_enter(CLA_STAGE_BUILD);
    linked.handle = clLinkProgram(task->session->context, 1, &task->session->device->id, "", 2,
                                  (cl_program[]){one.handle, other.handle}, NULL, NULL, &code);
    cla_cl_error_check(task->attempt, "clLinkProgram", code);
    keep(task, ONCE_KEY, linked.handle, CLA_BUILD_SOURCE);
    return linked;
}

ClaProgram cla_program_build_spirv(ClaTask *task, const guint32 *words, gsize count,
                                   const char *options)
{
    /* An ICD loader for OpenCL 1.2 lacks the core function, so nothing links against that. */
    gboolean extension = task->abilities->version < 21;
    const char *name = extension ? "clCreateProgramWithILKHR" : "clCreateProgramWithIL";
    ClaProgram program = {NULL, 1, .number = cla_trace_number()};
    cl_int code = CL_INVALID_OPERATION;

    if (!cla_task_ok(task))
        return program;
    CLA_TRACE_WITH(BUILD_SPIRV, options, words, count * sizeof *words, program.number, extension);
    cla_channel_enter(CLA_STAGE_BUILD);

    clCreateProgramWithILKHR_fn create_with_il =
        extension ? clGetExtensionFunctionAddressForPlatform(task->abilities->platform, name)
                  : dlsym(RTLD_DEFAULT, name);
    if (!create_with_il && !extension)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The ICD loader is older than OpenCL 2.1.");
    if (create_with_il)
        program.handle =
            create_with_il(task->session->context, words, count * sizeof *words, &code);
    if (cla_cl_error_check(task->attempt, name, code))
        keep(task, ONCE_KEY, build_created(task, program.handle, options), CLA_BUILD_SOURCE);
    return program;
}

void cla_program_finish(ClaTask *task, ClaProgram program)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(ASK_BINARY, program.number);
    cla_channel_enter(CLA_STAGE_BUILD);
    g_bytes_unref(read_binary(program.handle, task->attempt));
    cla_channel_enter_ours(CLA_STAGE_BUILD);
}

void cla_programs_save(ClaSession *session, ClaAttempt *outcome)
{
    GHashTableIter iter;
    gpointer value = NULL;

    g_hash_table_iter_init(&iter, session->programs);
    while (outcome->status == CLA_STATUS_OK && g_hash_table_iter_next(&iter, NULL, &value)) {
        ClaBuilt *built = value;
        g_autofree char *key = g_steal_pointer(&built->unsaved);

        if (!key)
            continue;
        cla_channel_enter(CLA_STAGE_BUILD);

        g_autoptr(GBytes) binary = read_binary(built->handle, outcome);
        if (binary)
            cla_binary_cache_save(key, binary);
    }
}

gboolean cla_program_has_extension(const ClaTask *task, const char *extension)
{
    return cla_text_listed(task->abilities->extensions, extension);
}
