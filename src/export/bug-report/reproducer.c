#include "export/bug-report/reproducer.h"

#include "base/input-store.h"
#include "base/secrets.h"
#include "base/text.h"
#include "export/bug-report/evidence.h"
#include "model/scalar.h"

#include <gio/gio.h>
#include <string.h>

#define HELPERS "/io/github/clarena/export/bug-report/reproducer-helpers.h"
#define HANG_SECONDS 20

/* A fault that comes and goes, or that damages the heap, may not show the first time. */
#define UNTIMED_ROUNDS 10

#define NUMBER(index) ((long long) cla_call_number(call, index))

typedef enum {
    PROGRAM,
    BUFFER,
    KERNEL,
    KINDS
} Kind;

typedef struct {
    const ClaPrivacy *privacy;
    GHashTable *files;
    const GPtrArray *calls;
    guint next;             /* of the calls */
    GArray *objects[KINDS]; /* their numbers in the record; the program has an array of each kind */
    GPtrArray *kernels;     /* the calls that made those which have not been released */
    GHashTable *pieces;     /* the last PIECES call of each kernel, by its number */
    GHashTable *inputs;     /* the GBytes of each WRITE call; none if one of them is missing */
    const char *lack;       /* why that is, or NULL */
    guint released_buffers;
    guint operations;
    guint sources;
    const ClaCall *last_read;
    GString *functions;
    GString *round; /* the body of the function that makes the calls */
    GString *main;
    GString *body; /* one of those three */
} Writer;

G_GNUC_PRINTF(2, 3) static void line(Writer *writer, const char *format, ...)
{
    va_list arguments;

    g_string_append(writer->body, "    ");
    va_start(arguments, format);
    g_string_append_vprintf(writer->body, format, arguments);
    va_end(arguments);
    g_string_append_c(writer->body, '\n');
}

/* Where the object that @call names at @index is in the program's array. */
static guint place(Writer *writer, Kind kind, const ClaCall *call, guint index)
{
    GArray *objects = writer->objects[kind];
    gint64 number = cla_call_number(call, index);

    for (guint i = objects->len; i-- > 0;)
        if (g_array_index(objects, gint64, i) == number)
            return i;
    return g_array_append_val(objects, number)->len - 1;
}

/* A string literal of any bytes. The question mark could start a trigraph. */
static char *quote_bytes(const guchar *bytes, gsize size, gboolean readable)
{
    GString *text = g_string_new("\"");

    for (gsize i = 0; i < size; i++)
        if (readable && g_ascii_isprint(bytes[i]) && !strchr("\"\\?", bytes[i]))
            g_string_append_c(text, (char) bytes[i]);
        else
            g_string_append_printf(text, readable ? "\\%03o" : "\\x%02x", bytes[i]);
    return g_string_free(g_string_append_c(text, '"'), FALSE);
}

static char *quote(const char *text)
{
    return quote_bytes((const guchar *) text, strlen(text), TRUE);
}

static char *quote_scrubbed(const Writer *writer, const char *text)
{
    g_autofree char *scrubbed = cla_privacy_scrub(writer->privacy, text);

    return quote(scrubbed);
}

/* Returns the name that it has, or had already. */
static const char *add_file(Writer *writer, GBytes *contents, gboolean is_source)
{
    GHashTableIter iter;
    gpointer name = NULL;
    gpointer other = NULL;

    g_hash_table_iter_init(&iter, writer->files);
    while (g_hash_table_iter_next(&iter, &name, &other))
        if (g_bytes_equal(other, contents))
            return name;
    if (!is_source)
        name =
            g_strdup_printf("data-%u.bin", g_hash_table_size(writer->files) - writer->sources + 1);
    else if (writer->sources++ == 0)
        name = g_strdup("kernel.cl");
    else
        name = g_strdup_printf("kernel-%u.cl", writer->sources);
    g_hash_table_insert(writer->files, name, g_bytes_ref(contents));
    return name;
}

static void write_build(Writer *writer, const ClaCall *call)
{
    static const char *const builders[] = {[CLA_BUILD_SOURCE] = "build",
                                           [CLA_BUILD_CACHED] = "build",
                                           [CLA_BUILD_INVALID] = "build_invalid",
                                           [CLA_BUILD_OBJECT] = "compile_object"};
    g_autofree char *source = cla_text_from_bytes(call->data);
    char *scrubbed = cla_privacy_scrub_source(writer->privacy, source);
    g_autoptr(GBytes) contents = g_bytes_new_take(scrubbed, strlen(scrubbed));
    g_autofree char *options = quote_scrubbed(writer, call->text);

    line(writer, "programs[%u] = %s(\"%s\", %s);", place(writer, PROGRAM, call, 0),
         builders[CLAMP(NUMBER(1), 0, CLA_BUILD_OBJECT)], add_file(writer, contents, TRUE),
         options);
}

static void write_spirv_build(Writer *writer, const ClaCall *call)
{
    g_autofree char *options = quote_scrubbed(writer, call->text);

    line(writer, "programs[%u] = build_spirv(\"%s\", %lld, %s);", place(writer, PROGRAM, call, 0),
         add_file(writer, call->data, FALSE), NUMBER(1), options);
}

static void write_data(Writer *writer, guint buffer, const ClaCall *call)
{
    GBytes *input = g_hash_table_lookup(writer->inputs, call);

    if (input)
        line(writer, "write_file(buffers[%u], %lld, \"%s\");", buffer, NUMBER(1),
             add_file(writer, input, FALSE));
    else if (NUMBER(1) == 0)
        line(writer, "fill(buffers[%u], 0); /* in place of data that is missing */", buffer);
}

static void write_data_again(Writer *writer, const ClaCall *call)
{
    for (guint i = 0; i < writer->calls->len; i++) {
        const ClaCall *first = writer->calls->pdata[i];

        if (first->kind == CLA_CALL_WRITE && cla_call_number(first, 0) == NUMBER(1))
            return write_data(writer, place(writer, BUFFER, call, 0), first);
    }
}

static void write_kernel(Writer *writer, const ClaCall *call)
{
    g_autofree char *name = quote(call->text);

    line(writer, "CREATE(kernels[%u], clCreateKernel, programs[%u], %s);",
         place(writer, KERNEL, call, 0), place(writer, PROGRAM, call, 1), name);
    g_ptr_array_add(writer->kernels, (gpointer) call);
}

static void write_question(Writer *writer, const ClaCall *call)
{
    g_autofree char *name = quote(call->text);
    guint program = place(writer, PROGRAM, call, 0);

    if (*call->text)
        line(writer, "ask_kernel(programs[%u], %s, %lld);", program, name, NUMBER(1));
    else
        line(writer, "ask_all_kernels(programs[%u], %lld);", program, NUMBER(1));
}

static void write_argument(Writer *writer, const ClaCall *call)
{
    gsize size = 0;
    const guchar *bytes = g_bytes_get_data(call->data, &size);
    g_autofree char *value = NULL;

    if (NUMBER(2))
        value = g_strdup_printf("&buffers[%u].handle", place(writer, BUFFER, call, 2));
    else
        value = size ? quote_bytes(bytes, size, FALSE) : g_strdup("NULL");
    line(writer, "CHECK(clSetKernelArg(kernels[%u], %lld, %lld, %s));",
         place(writer, KERNEL, call, 0), NUMBER(1), NUMBER(3), value);
}

static char *format_sizes(const ClaCall *call, guint first)
{
    GString *text = g_string_new("SIZES(");
    gboolean any = FALSE;

    for (guint i = 0; i < MIN(NUMBER(CLA_KERNEL_DIMENSIONS), 3); i++) {
        g_string_append_printf(text, "%s%lld", i ? ", " : "", NUMBER(first + i));
        any |= NUMBER(first + i) != 0;
    }
    return g_string_free(any ? g_string_append_c(text, ')') : g_string_assign(text, "NULL"), FALSE);
}

static void write_launches(Writer *writer)
{
    for (guint i = 0; i < writer->kernels->len; i++) {
        const ClaCall *call = writer->kernels->pdata[i];
        const ClaCall *pieces = g_hash_table_lookup(writer->pieces, GSIZE_TO_POINTER(NUMBER(0)));

        if (pieces && cla_call_number(pieces, 2) > 0) {
            line(writer, "launch_in_pieces(kernels[%u], %lld, %lld, %lld, %lld);",
                 place(writer, KERNEL, call, 0), NUMBER(CLA_KERNEL_GLOBAL),
                 NUMBER(CLA_KERNEL_LOCAL), (long long) cla_call_number(pieces, 2),
                 (long long) cla_call_number(pieces, 1));
            continue;
        }

        g_autofree char *offset = format_sizes(call, CLA_KERNEL_OFFSET);
        g_autofree char *global = format_sizes(call, CLA_KERNEL_GLOBAL);
        g_autofree char *local = format_sizes(call, CLA_KERNEL_LOCAL);

        line(writer,
             "CHECK(clEnqueueNDRangeKernel(queue, kernels[%u], %lld, %s, %s, %s, 0, NULL, NULL));",
             place(writer, KERNEL, call, 0), NUMBER(CLA_KERNEL_DIMENSIONS), offset, global, local);
    }
}

static void drop_kernels(Writer *writer)
{
    for (guint i = 0; i < writer->kernels->len; i++)
        line(writer, "CHECK(clReleaseKernel(kernels[%u]));",
             place(writer, KERNEL, writer->kernels->pdata[i], 0));
    g_ptr_array_set_size(writer->kernels, 0);
}

static void release_buffers(Writer *writer)
{
    while (writer->released_buffers < writer->objects[BUFFER]->len)
        line(writer, "release_buffer(buffers[%u]);", writer->released_buffers++);
}

/* Whether the call that comes next is of @call's kind and has the same first number. */
static gboolean is_followed_by_twin(const Writer *writer, const ClaCall *call)
{
    const ClaCall *next =
        writer->next < writer->calls->len ? writer->calls->pdata[writer->next] : NULL;

    return next && next->kind == call->kind && cla_call_number(next, 0) == NUMBER(0);
}

static void write_repeats(Writer *writer, const ClaCall *call)
{
    guint batches = 1;

    for (; is_followed_by_twin(writer, call); writer->next++)
        batches++;
    if (writer->operations > 0)
        line(writer, "repeat(operation_%u, %u, %lld);", writer->operations, batches, NUMBER(0));
}

static void end_operation(Writer *writer)
{
    if (writer->body != writer->functions)
        return;
    g_string_append(writer->functions, "}\n\n");
    writer->body = writer->round;
}

static void begin_operation(Writer *writer)
{
    end_operation(writer);
    line(writer, "operation_%u();", ++writer->operations);
    writer->body = writer->functions;
    g_string_append_printf(writer->body, "static void operation_%u(void)\n{\n", writer->operations);
}

static void write_read(Writer *writer, const ClaCall *call)
{
    writer->last_read = call;
    line(writer, "read_results(buffers[%u], %lld, %lld);", place(writer, BUFFER, call, 0),
         NUMBER(1), NUMBER(2));
}

/* The very read that brought the wrong value, since a driver's fault may lie in that. */
static const ClaCall *find_read(const Writer *writer, const ClaCall *expectation)
{
    gint64 offset = cla_call_number(expectation, 1);

    for (guint i = writer->next; i-- > 0;) {
        const ClaCall *call = writer->calls->pdata[i];

        if (call->kind == CLA_CALL_READ && NUMBER(0) == cla_call_number(expectation, 0) &&
            offset >= NUMBER(1) && (guint64) offset - NUMBER(1) < (guint64) NUMBER(2))
            return call;
    }
    return NULL;
}

static void write_expectation(Writer *writer, const ClaCall *call)
{
    const ClaCall *read = find_read(writer, call);
    ClaScalar scalar = CLAMP(NUMBER(2), 0, CLA_SCALAR_DOUBLE);
    g_auto(GStrv) words = g_strsplit(call->text, " ", 2);

    if (!read || g_strv_length(words) < 2 || writer->lack)
        return;

    g_autofree char *right = quote(words[0]);
    g_autofree char *tolerance = quote(words[1]);
    if (read != writer->last_read)
        write_read(writer, read);
    line(writer, "%s(%s(RESULT(cl_%s, %lld)), %s(%s, NULL), strtold(%s, NULL));",
         cla_scalar_is_real(scalar) ? "expect" : "expect_integer",
         scalar == CLA_SCALAR_HALF ? "from_half" : "", cla_scalar_names[scalar], NUMBER(1),
         cla_scalar_is_real(scalar) ? "strtod" : "strtold", right, tolerance);
}

static void write_printed(Writer *writer, const ClaCall *call)
{
    g_autofree char *text = cla_text_from_bytes(call->data);
    g_autofree char *quoted = quote(text);

    line(writer, "expect_output(%s);", quoted);
}

/* The calls that are one helper's, which takes their numbers in order. In @arguments, `n` is a
 * plain number, and `p`, `b` and `k` are a program, a buffer and a kernel. With `=` first, the
 * helper returns the first of them. */
static const struct {
    const char *helper;
    const char *arguments;
} plain_calls[CLA_CALL_KINDS] = {
    [CLA_CALL_RELOAD] = {"rebuild_from_binary", "=pp"},
    [CLA_CALL_LINK] = {"link_objects", "=ppp"},
    [CLA_CALL_ALLOCATE] = {"create_buffer", "=bnnnn"},
    [CLA_CALL_SUB_BUFFER] = {"create_sub_buffer", "=bbnn"},
    [CLA_CALL_IMAGE] = {"create_image", "=bbnnnnnnn"},
    [CLA_CALL_SAMPLER] = {"set_sampler", "knnnn"},
    [CLA_CALL_SEND] = {"copy_to_device", "bb"},
    [CLA_CALL_FETCH] = {"copy_to_host", "bb"},
    [CLA_CALL_MAP] = {"copy_mapped", "bb"},
    [CLA_CALL_COPY] = {"copy_on_device", "bb"},
    [CLA_CALL_EXCHANGE] = {"copy_both_ways", "bbbb"},
    [CLA_CALL_RECTANGLE] = {"COPY_RECTANGLE", "bbnnnnnnnnnnnnn"},
    [CLA_CALL_READ_IMAGE] = {"read_image", "bbnnn"},
    [CLA_CALL_WRITE_IMAGE] = {"write_image", "bbnnn"},
    [CLA_CALL_ASK_BINARY] = {"finish_build", "p"},
    [CLA_CALL_CAPTURE] = {"capture_output", ""},
};

static char *format_argument(Writer *writer, const ClaCall *call, guint index, char letter)
{
    static const char *const arrays[] = {"programs", "buffers", "kernels"};

    for (Kind kind = 0; kind < KINDS; kind++)
        if (letter == *arrays[kind])
            return g_strdup_printf("%s[%u]", arrays[kind], place(writer, kind, call, index));
    return g_strdup_printf("%lld", NUMBER(index));
}

static void write_plain_call(Writer *writer, const ClaCall *call)
{
    const char *letters = plain_calls[call->kind].arguments;
    gboolean returns = *letters == '=';
    g_auto(GStrv) arguments = g_new0(char *, strlen(letters) + 1);

    for (guint i = 0; letters[i + returns]; i++)
        arguments[i] = format_argument(writer, call, i, letters[i + returns]);

    g_autofree char *list = g_strjoinv(", ", arguments + returns);
    line(writer, "%s%s%s(%s);", returns ? arguments[0] : "", returns ? " = " : "",
         plain_calls[call->kind].helper, list);
}

static void write_call(Writer *writer, const ClaCall *call)
{
    switch (call->kind) {
    case CLA_CALL_BUILD:
        return write_build(writer, call);
    case CLA_CALL_BUILD_SPIRV:
        return write_spirv_build(writer, call);
    case CLA_CALL_BUILD_LOG:
    case CLA_CALL_PIECES:
        return;
    case CLA_CALL_WRITE:
        return write_data(writer, place(writer, BUFFER, call, 0), call);
    case CLA_CALL_REWRITE:
        return write_data_again(writer, call);
    case CLA_CALL_POISON:
        return line(writer, "fill(buffers[%u], 0xFF);", place(writer, BUFFER, call, 0));
    case CLA_CALL_RANDOM:
        return line(writer, "fill_random(buffers[%u], %lld, %lld, %#llx);",
                    place(writer, BUFFER, call, 0), NUMBER(1), NUMBER(2), NUMBER(3));
    case CLA_CALL_KERNEL:
        return write_kernel(writer, call);
    case CLA_CALL_ASK_KERNEL:
        return write_question(writer, call);
    case CLA_CALL_ARGUMENT:
        return write_argument(writer, call);
    case CLA_CALL_BEGIN:
        return begin_operation(writer);
    case CLA_CALL_END:
        return end_operation(writer);
    case CLA_CALL_AGAIN:
        return write_repeats(writer, call);
    case CLA_CALL_LAUNCH:
        return write_launches(writer);
    case CLA_CALL_FINISH:
        return line(writer, "CHECK(clFinish(queue));");
    case CLA_CALL_DROP:
        return drop_kernels(writer);
    case CLA_CALL_RELEASE:
        return release_buffers(writer);
    case CLA_CALL_READ:
        /* Of a large buffer that was read piece by piece, the last piece will do. */
        if (!is_followed_by_twin(writer, call))
            write_read(writer, call);
        return;
    case CLA_CALL_EXPECT:
        return write_expectation(writer, call);
    case CLA_CALL_PRINTED:
        return write_printed(writer, call);
    default:
        return write_plain_call(writer, call);
    }
}

static void write_main(Writer *writer, const ClaRow *row)
{
    g_autofree char *platform =
        quote_scrubbed(writer, row->context ? row->context->platform : "unknown");
    g_autofree char *device =
        quote_scrubbed(writer, row->context ? row->context->device : "Its device");

    writer->body = writer->main;
    g_string_append(writer->body, "#ifndef KEEP_ENVIRONMENT\n");
    for (char **setting = row->sdk ? row->sdk->environment : NULL; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        g_autofree char *name = quote_scrubbed(writer, *parts ? parts[0] : "");
        g_autofree char *value = quote_scrubbed(writer, *parts && parts[1] ? parts[1] : "");

        /* A path in a home folder is of no use elsewhere. */
        if (!strchr(value, '~') && !cla_secret_is_named(*setting))
            line(writer, "setenv(%s, %s, 0);", name, value);
    }
    g_string_append(writer->body, "#endif\n");
    if (row->status == CLA_STATUS_TIMEOUT) {
        line(writer, "patience = %d;", HANG_SECONDS);
        line(writer, "signal(SIGALRM, give_up);");
    }
    line(writer, "atexit(catch_exit);");
    line(writer, "open_device(%s, %s);", platform, device);
    line(writer, "for (int round = 0; round < %d; round++)",
         row->attempt->job->budget > 0 ? 1 : UNTIMED_ROUNDS);
    line(writer, "    make_calls();");
    line(writer, "CHECK(clReleaseCommandQueue(queue));");
    line(writer, "CHECK(clReleaseContext(context));");
    line(writer, "QUIT(0, \"PASS\\n\");");
}

static void write_round(Writer *writer)
{
    for (guint i = 0; i < writer->calls->len; i++) {
        ClaCall *call = writer->calls->pdata[i];

        if (call->kind == CLA_CALL_PIECES)
            g_hash_table_insert(writer->pieces, GSIZE_TO_POINTER(NUMBER(0)), call);
    }
    while (writer->next < writer->calls->len)
        write_call(writer, writer->calls->pdata[writer->next++]);
    end_operation(writer);
    line(writer, "CHECK(clFinish(queue));");
    drop_kernels(writer);
    release_buffers(writer);
    for (guint i = 0; i < writer->objects[PROGRAM]->len; i++)
        line(writer, "CHECK(clReleaseProgram(programs[%u]));", i);
}

static GBytes *assemble(const Writer *writer)
{
    static const char *const arrays[] = {"cl_program programs", "Buffer buffers",
                                         "cl_kernel kernels"};
    g_autoptr(GBytes) helpers =
        g_resources_lookup_data(HELPERS, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    GString *text = g_string_new(
        "/* Repeats the OpenCL calls that failed; they are in make_calls(), near the end.\n"
        " * Build it with `cc repro.c -lOpenCL`, and run it in this folder.\n"
        " * It exits with 0 if the SDK does all of them rightly, and with 2 if it "
        "cannot try. */\n");

    g_string_append_len(text, g_bytes_get_data(helpers, NULL), (gssize) g_bytes_get_size(helpers));
    g_string_append_c(text, '\n');
    for (Kind kind = 0; kind < KINDS; kind++)
        if (writer->objects[kind]->len > 0)
            g_string_append_printf(text, "static %s[%u];\n", arrays[kind],
                                   writer->objects[kind]->len);
    g_string_append_printf(text,
                           "\n%sstatic void make_calls(void)\n{\n%s}\n\nint main(void)\n{\n%s}\n",
                           writer->functions->str, writer->round->str, writer->main->str);
    return g_string_free_to_bytes(text);
}

/* Half of a matrix's indices would be worse than none. */
static void gather_inputs(Writer *writer)
{
    for (guint i = 0; i < writer->calls->len; i++) {
        ClaCall *call = writer->calls->pdata[i];

        if (call->kind != CLA_CALL_WRITE)
            continue;

        GBytes *input = g_bytes_get_size(call->data) > 0 ? g_bytes_ref(call->data)
                                                         : cla_input_store_load(call->text);
        if (input) {
            g_hash_table_insert(writer->inputs, call, input);
            continue;
        }
        g_hash_table_remove_all(writer->inputs);
        writer->lack =
            *call->text
                ? "The input is missing, so it runs on zeros and checks no result. It is too large "
                  "for a run file, and stays only in the cache of the user who made the run, until "
                  "newer inputs replace it. Write the report there, or make the run again."
                : "The input was too large to keep, so it runs on zeros and checks no result.";
        return;
    }
}

static const char *find_shortfall(const Writer *writer, const ClaRow *row)
{
    const GPtrArray *calls = writer->calls;
    const ClaCall *build = cla_calls_find_last(calls, CLA_CALL_BUILD);

    if (calls->len == 0 && row->attempt->stage > CLA_STAGE_CONTEXT)
        return "The run holds no record of the calls, so it only opens the device.";
    if (writer->lack)
        return writer->lack;
    if (row->status == CLA_STATUS_WRONG && !cla_calls_find_last(calls, CLA_CALL_EXPECT) &&
        !cla_calls_find_last(calls, CLA_CALL_PRINTED) &&
        !(build && cla_call_number(build, 1) == CLA_BUILD_INVALID))
        return "No single value is to blame for this failure, so it checks no result.";
    return NULL;
}

const char *cla_reproducer_add_files(const ClaRow *row, const ClaPrivacy *privacy,
                                     GHashTable *files)
{
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    g_autoptr(GHashTable) pieces = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) inputs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GString) round = g_string_new(NULL);
    g_autoptr(GString) outer = g_string_new(NULL);
    Writer writer = {privacy,
                     files,
                     cla_evidence_calls(row),
                     .kernels = kernels,
                     .pieces = pieces,
                     .inputs = inputs,
                     .functions = functions,
                     .round = round,
                     .main = outer,
                     .body = round};

    for (Kind kind = 0; kind < KINDS; kind++)
        writer.objects[kind] = g_array_new(FALSE, FALSE, sizeof(gint64));
    gather_inputs(&writer);
    write_round(&writer);
    write_main(&writer, row);
    g_hash_table_insert(files, g_strdup("repro.c"), assemble(&writer));
    for (Kind kind = 0; kind < KINDS; kind++)
        g_array_unref(writer.objects[kind]);
    return find_shortfall(&writer, row);
}
