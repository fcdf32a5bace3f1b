#include "benchmarks/builtin/source.h"

#include "base/text.h"
#include "benchmarks/builtin/overloads.h"
#include "formats/kernel/image-words.h"

/* The size, and the alignment, of the widest vector. */
#define WIDEST 128

/* llvmpipe's time to compile a kernel grows as the square of the values that it loads and stores.
 */
#define LLVMPIPE_VALUES 48

static const char *const slot_names[CLA_SLOTS] = {"a", "b", "c", "out", "out2"};

const char *cla_source_image_type(cl_mem_object_type type)
{
    g_autofree char *name = g_strdup_printf("image%s_t", cla_image_words_name_type(type));

    return g_intern_string(name);
}

void cla_source_list_extensions(const ClaOverload *overload, GStrv *names)
{
    g_auto(GStrv) own = g_strsplit(overload->extensions ? overload->extensions : "", " ", -1);

    for (char **name = own; *name; name++)
        cla_text_append_once(names, *name);
    for (const ClaSlot *slot = overload->slots; slot < overload->slots + CLA_SLOTS; slot++) {
        if (slot->scalar == CLA_SCALAR_DOUBLE)
            cla_text_append_once(names, "cl_khr_fp64");
        if (slot->scalar == CLA_SCALAR_HALF && !slot->stored)
            cla_text_append_once(names, "cl_khr_fp16");
    }
}

static GString *begin_program(const ClaOverload *const *overloads, guint count)
{
    g_auto(GStrv) extensions = g_new0(char *, 1);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < count; i++)
        cla_source_list_extensions(overloads[i], &extensions);
    for (char **name = extensions; *name; name++)
        g_string_append_printf(text, "#pragma OPENCL EXTENSION %s : enable\n", *name);
    return text;
}

static void add_lines(GString *text, int depth, const char *code)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);

    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(text, "%*s%s\n", 4 * depth, "", *line);
}

/* The part of @text between its marks, counted from 0; or NULL. The caller frees the result. */
static char *find_part(const char *text, guint part)
{
    g_auto(GStrv) parts = g_strsplit(text, "@", -1);

    return part < g_strv_length(parts) ? g_strdup(parts[part]) : NULL;
}

static GStrv split_frame(const ClaOverload *overload)
{
    return g_strsplit(overload->table->frame ? overload->table->frame : "@", "@", -1);
}

/* All of the argument's declaration but its name. The caller frees the result. */
static char *write_type(const ClaOverload *overload, guint index)
{
    ClaSlot slot = overload->slots[index];
    const char *space = index < CLA_SLOT_OUT ? "global const" : "global";

    if (slot.kind == CLA_SLOT_IMAGE)
        return g_strdup_printf("%s %s ", index < CLA_SLOT_OUT ? "read_only" : "write_only",
                               cla_source_image_type(overload->image.type));
    return g_strdup_printf("%s %s *", slot.kind == CLA_SLOT_CONSTANT ? "constant" : space,
                           cla_type_name(slot.scalar, slot.stored ? 1 : slot.width));
}

/* Each has a comma before it. The caller frees the result. */
static char *write_parameters(const ClaOverload *overload, gboolean with_buffers)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < CLA_SLOTS; i++) {
        g_autofree char *type = write_type(overload, i);

        if (overload->slots[i].count && (with_buffers || overload->slots[i].kind == CLA_SLOT_IMAGE))
            g_string_append_printf(text, ", %s%s", type, slot_names[i]);
    }
    g_string_append(text, overload->sampler ? ", sampler_t sampler" : "");
    return g_string_free(text, FALSE);
}

char *cla_source_write_alone(const ClaOverload *overload)
{
    GString *text = begin_program(&overload, 1);
    g_autofree char *parameters = write_parameters(overload, TRUE);
    g_auto(GStrv) frame = split_frame(overload);
    ClaSlot tile = overload->tile;

    g_string_append_printf(text, "kernel void " CLA_SOURCE_KERNEL "(%s)\n{\n",
                           parameters + strlen(", "));
    if (tile.count)
        g_string_append_printf(text, "    local %s tile[%u];\n",
                               cla_type_name(tile.scalar, tile.width),
                               tile.count * cla_builtin_group(overload->table));
    g_string_append_printf(text, "    size_t i = get_global_id(0)%s;\n\n",
                           strstr(overload->code, "lid") ? ", lid = get_local_id(0)" : "");
    for (guint part = 0; frame[part]; part++) {
        g_autofree char *code = find_part(overload->code, part);

        add_lines(text, 1, frame[part]);
        add_lines(text, 1, code ? code : "");
    }
    g_string_append(text, "}\n");
    return g_string_free(text, FALSE);
}

static const char *name_bytes(ClaSlot slot, guint index)
{
    if (slot.kind == CLA_SLOT_CONSTANT)
        return "constants";
    return index < CLA_SLOT_OUT ? "inputs" : "outputs";
}

/* The statements of one branch, for a @part of the frame; or NULL. The caller frees the result.
 */
static char *write_branch(const ClaOverload *overload, guint part)
{
    g_autofree char *code = find_part(overload->code, part);
    const char *tile = cla_type_name(overload->tile.scalar, overload->tile.width);

    if (!code || !*code)
        return NULL;

    GString *text = g_string_new(NULL);
    for (guint i = 0; i < CLA_SLOTS; i++) {
        g_autofree char *type = write_type(overload, i);
        ClaSlot slot = overload->slots[i];

        if (slot.count && slot.kind != CLA_SLOT_IMAGE)
            g_string_append_printf(text, "%s%s = (%s) (%s + start%u);\n", type, slot_names[i], type,
                                   name_bytes(slot, i), i);
    }
    if (overload->tile.count)
        g_string_append_printf(text, "local %s *tile = (local %s *) memory;\n", tile, tile);
    g_string_append(text, code);
    return g_string_free(text, FALSE);
}

/* Mesa makes nested branches of a switch, which take long to compile and go wrong beyond 80. */
static void add_branches(GString *text, const GPtrArray *branches, guint part)
{
    for (guint i = 0; i < branches->len; i++) {
        g_autofree char *code = write_branch(branches->pdata[i], part);

        if (!code)
            continue;
        g_string_append_printf(text, "    if (branch == %u) {\n", i);
        add_lines(text, 2, code);
        g_string_append(text, "    }\n");
    }
}

static void add_kernel(GString *text, const char *name, const GPtrArray *branches)
{
    const ClaOverload *first = branches->pdata[0];
    g_autofree char *parameters = write_parameters(first, FALSE);
    g_auto(GStrv) frame = split_frame(first);
    gsize tile_bytes = 0;

    for (guint i = 0; i < branches->len; i++) {
        ClaSlot tile = ((const ClaOverload *) branches->pdata[i])->tile;

        tile_bytes = MAX(tile_bytes, cla_slot_offset(tile, cla_slot_values(tile)));
    }
    g_string_append_printf(text,
                           "\nkernel void %s(global const uint *table, global const uchar *inputs, "
                           "constant uchar *constants, global uchar *outputs%s)\n{\n",
                           name, parameters);
    if (tile_bytes)
        g_string_append_printf(text, "    local uchar memory[%zu] __attribute__((aligned(%d)));\n",
                               tile_bytes * cla_builtin_group(first->table), WIDEST);
    g_string_append_printf(text,
                           "    global const uint *row = table + %d * %s;\n"
                           "    size_t lid = get_local_id(0), i = row[%d] + lid;\n"
                           "    uint branch = row[%d];\n",
                           CLA_COLUMNS,
                           first->table->loops ? "(get_global_id(0) / get_local_size(0))"
                                               : "get_group_id(0)",
                           CLA_COLUMN_FIRST_ITEM, CLA_COLUMN_BRANCH);
    for (guint i = 0; i < CLA_SLOTS; i++)
        g_string_append_printf(text, "    uint start%u = row[%u];\n", i, CLA_COLUMN_OFFSETS + i);
    for (guint part = 0; frame[part]; part++) {
        add_lines(text, 1, frame[part]);
        if (frame[part + 1])
            add_branches(text, branches, part);
    }
    g_string_append(text, "}\n");
}

/* Overloads that differ only in their image's format or their sampler have one branch. */
static gboolean have_one_branch(gconstpointer a, gconstpointer b)
{
    const ClaOverload *one = a;
    const ClaOverload *other = b;

    return one->image.type && one->function == other->function &&
           one->slots[CLA_SLOT_A].scalar == other->slots[CLA_SLOT_A].scalar &&
           g_str_equal(one->code, other->code);
}

/* Names the kernel of each, and returns how many those are. */
static guint choose_kernels(const GPtrArray *overloads, ClaSourcePlace *places)
{
    g_auto(GStrv) keys = g_new0(char *, 1);
    gsize values = 0;
    guint part = 0;

    for (guint i = 0; i < overloads->len; i++) {
        const ClaOverload *overload = overloads->pdata[i];

        if (values > LLVMPIPE_VALUES && !overload->image.type &&
            strstr(overload->device->info->device, "llvmpipe")) {
            values = 0;
            part++;
        }
        for (guint slot = 0; slot < CLA_SLOTS; slot++)
            values += cla_slot_values(overload->slots[slot]);

        g_autofree char *parameters = write_parameters(overload, FALSE);
        g_autofree char *key = g_strdup_printf("%u%s", part, parameters);
        cla_text_append_once(&keys, key);
        g_snprintf(places[i].kernel, sizeof places[i].kernel, "calls%d",
                   cla_name_lookup((const char *const *) keys, key));
    }
    return g_strv_length(keys);
}

char *cla_source_write_shared(const GPtrArray *overloads, ClaSourcePlace *places)
{
    GString *text = begin_program((const ClaOverload *const *) overloads->pdata, overloads->len);
    guint count = choose_kernels(overloads, places);

    for (guint kernel = 0; kernel < count; kernel++) {
        g_autoptr(GPtrArray) branches = g_ptr_array_new();
        g_autofree char *name = g_strdup_printf("calls%u", kernel);

        for (guint i = 0; i < overloads->len; i++) {
            if (!g_str_equal(places[i].kernel, name) ||
                g_ptr_array_find_with_equal_func(branches, overloads->pdata[i], have_one_branch,
                                                 &places[i].branch))
                continue;
            places[i].branch = branches->len;
            g_ptr_array_add(branches, overloads->pdata[i]);
        }
        add_kernel(text, name, branches);
    }
    return g_string_free(text, FALSE);
}
