#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/formats.h"
#include "benchmarks/sparse/slices.h"
#include "worker/clock.h"

#include <math.h>

/* Padding has exploded when it makes this many times the entries, unless the matrix is tiny. */
#define MAX_PADDING 4
#define FREE_ENTRIES 65536

/* Slices are cut until each compute unit has about so many strips' work-items, on a GPU or not,
 * into strips of no fewer and no more steps than these. */
#define GPU_ITEMS_FOR_A_UNIT 1024
#define CPU_ITEMS_FOR_A_UNIT 16
#define SHORTEST_STRIP 32
#define LONGEST_STRIP 4096

/* VECTOR_BYTES and ROW_ITEMS are meant for rows of up to this length. */
#define SHORT_ROW 16

/* A CPU takes longer rows in passes, as in ell.cl, if a step has at least so many vectors. */
#define LEAST_PASS_VECTORS 64

/* For all of a work-item's rows together. Mesa ends its loops after 65,535 turns. */
#define MOST_STEPS 24576

/* What a work-group keeps from pass to pass lies on one thread's stack. */
#define MOST_KEPT_BYTES (1 << 20)

const ClaParameterValues cla_padded_knobs[] = {
    {"cpu", "GROUP", {1, 2, 8}},     CLA_PARAMETER_LANES_GROUP,
    {"cpu", "SLICE", {8, 16, 32}},   {"cpu", "ROW_ITEMS", {32, 128, 512}},
    CLA_PARAMETER_CPU_VECTOR,        CLA_PARAMETER_GPU_GROUP,
    {"gpu", "SLICE", {32, 64, 128}}, {"gpu", "ROW_ITEMS", {1, 2, 4}},
    CLA_PARAMETER_GPU_VECTOR,        {0},
};

/* As ell.cl describes them. */
typedef struct {
    GArray *list; /* of ClaSlice */
    GArray *cuts;
    gsize rests;
    gsize longest;
} Strips;

/* Longer rows, and sorted ones, gain more from many work-items than from wide loads. */
static gsize choose_width(ClaTask *task, const ClaSlices *layout)
{
    gboolean is_plain = !layout->order && layout->steps <= SHORT_ROW * layout->count;
    gsize width = cla_kernels_width(task);

    return cla_task_is_gpu_variant(task) && !is_plain ? MAX(width / 2, 1) : width;
}

static gboolean goes_in_passes(ClaTask *task, const ClaSlices *layout)
{
    gsize turns = cla_task_parameter(task, "ROW_ITEMS");
    gsize kept = cla_task_parameter(task, "GROUP") * turns * cla_kernels_width(task);

    if (turns * SHORTEST_STRIP > MOST_STEPS || kept * cla_values_size(task) > MOST_KEPT_BYTES)
        return FALSE;
    return !cla_task_is_gpu_variant(task) && !cla_task_is_in_lanes(task) && layout->count == 1 &&
           layout->longest > SHORT_ROW &&
           layout->height >= LEAST_PASS_VECTORS * cla_kernels_width(task);
}

static gsize choose_strip_length(ClaTask *task, const ClaSlices *layout)
{
    gsize items = MAX(task->device->compute_units, 1) *
                  (cla_task_is_gpu_variant(task) ? GPU_ITEMS_FOR_A_UNIT : CPU_ITEMS_FOR_A_UNIT);
    gsize length = layout->steps * layout->height / choose_width(task, layout) / items;

    if (goes_in_passes(task, layout)) {
        gsize turns = cla_task_parameter(task, "ROW_ITEMS");

        return MAX(MIN(length, MOST_STEPS) / turns, SHORTEST_STRIP);
    }
    /* Adding up the rests takes a step for each, too. */
    length = MAX(length, (gsize) sqrt(layout->longest));
    return CLAMP(length, SHORTEST_STRIP, LONGEST_STRIP);
}

/* Each slice keeps only its first part. */
static void cut_slices(Strips *strips, ClaSlices *layout, gsize usual)
{
    for (gsize number = 0; number < layout->count; number++) {
        ClaSlice *slice = &layout->slices[number];
        gsize length = slice->length;

        if (2 * length >= 3 * usual)
            slice->length = cla_divide_up(length, (length + usual / 2) / usual);
        for (gsize done = slice->length; done < length; done += slice->length) {
            ClaSlice rest = {slice->first + done, MIN(slice->length, length - done),
                             slice->first_index + done, slice->is_narrow};

            g_array_append_val(strips->list, rest);
            cla_cut_list_add(strips->cuts, number, strips->rests++);
        }
        strips->longest = MAX(strips->longest, slice->length);
    }
    g_array_append_vals(strips->list, layout->slices, layout->count);
}

/* The source has reserved the entries themselves. */
static gboolean reserve(ClaTask *task, const ClaSlices *layout)
{
    const ClaCsr *csr = layout->csr;
    gsize padded = layout->steps * layout->height;

    cla_task_require(task, cla_task_parameter(task, "SLICE") % cla_kernels_width(task) == 0);
    if (padded > MAX_PADDING * csr->nnz && padded > FREE_ENTRIES)
        cla_task_fail(task, CLA_STATUS_SKIPPED,
                      "The rows are too %s: padding would make more than %d times as many entries.",
                      layout->longest * csr->rows > MAX_PADDING * csr->nnz ? "uneven" : "few",
                      MAX_PADDING);
    return cla_reserve(
        task, (ClaNeeds){.device_bytes = (padded - layout->taken) * (cla_values_size(task) + 4.0),
                         .host_bytes = padded * 12.0,
                         .largest_count = padded,
                         .largest_element = cla_values_element(task)});
}

/* Unless it goes in passes, a CPU's work-item gets fewer long strips, so that all cores have some.
 */
static gsize choose_turns(ClaTask *task, const ClaSlices *layout, const Strips *strips)
{
    gsize turns = cla_task_parameter(task, "ROW_ITEMS");

    if (cla_task_is_gpu_variant(task) || goes_in_passes(task, layout))
        return turns;
    return cla_divide_up(MIN(turns * SHORT_ROW, MOST_STEPS), MAX(strips->longest, SHORT_ROW));
}

/* The entries from which a matrix's slices may be narrow, or 0 if they never are. */
static gsize find_narrow_start(ClaTask *task, gboolean sliced)
{
    return sliced ? cla_task_parameter_or(task, "NARROW", 0) : 0;
}

/* NARROW follows the profile and not the layout, so that small and large matrices share a build. */
static ClaProgram build(ClaTask *task, const ClaSlices *layout, gboolean sliced, gboolean cut)
{
    g_autofree char *defines =
        g_strdup_printf("-DSLICED=%d -DCUT=%d -DNARROW=%d -DSORTED=%d -DPASS=%d", sliced,
                        cut && !sliced, find_narrow_start(task, sliced) > 0, layout->order != NULL,
                        goes_in_passes(task, layout) ? SHORT_ROW : 0);

    return cla_kernels_build(task, (ClaKernels){.file = "sparse/ell.cl",
                                                .helpers = {"sparse/entries.cl"},
                                                .defines = defines,
                                                .width = choose_width(task, layout)});
}

static ClaBuffer *upload_offsets(ClaTask *task, const ClaSlices *layout)
{
    gsize count = layout->narrow_steps * layout->height;
    ClaBuffer *buffer = cla_buffer_new(task, CLA_SCALAR_SHORT, count, 0);

    cla_indices_write(task, buffer, count, layout->offsets);
    return buffer;
}

static void add_launches(ClaTask *task, const ClaSlices *layout, gboolean sliced,
                         const Strips *strips, const ClaBuffer *x, const ClaBuffer *y)
{
    gsize height = layout->height;
    gsize count = strips->list->len;
    gsize turns = choose_turns(task, layout, strips);
    ClaProgram program = build(task, layout, sliced, strips->rests > 0);
    ClaBuffer *list = cla_indices_upload(task, 4 * count, (const guint32 *) strips->list->data);
    ClaBuffer *order = cla_indices_upload(task, layout->order ? y->count : 0, layout->order);
    ClaBuffer *leads =
        cla_indices_upload(task, layout->narrow_steps ? layout->steps : 0, layout->leads);
    ClaBuffer *offsets = upload_offsets(task, layout);
    ClaBuffer *columns =
        cla_indices_upload(task, (layout->steps - layout->narrow_steps) * height, layout->columns);
    ClaBuffer *values = cla_values_upload(task, layout->steps * height, layout->values, 1);
    ClaCuts cuts =
        cla_cuts_new(task, strips->cuts, strips->rests, height, layout->order ? order : NULL);

    CLA_STEP(task, program, "ell",
             cla_divide_up(count * height, choose_width(task, layout) * turns * program.group),
             CLA_UINT(y->count), CLA_UINT(height), CLA_UINT(count), CLA_UINT(strips->rests),
             CLA_UINT(turns), CLA_UINT(strips->longest), CLA_MEMORY(list), CLA_MEMORY(order),
             CLA_MEMORY(leads), CLA_MEMORY(offsets), CLA_MEMORY(columns), CLA_MEMORY(values),
             CLA_MEMORY(x), CLA_MEMORY(y), CLA_MEMORY(cuts.rests));
    cla_cuts_add_step(task, &cuts, y);
}

static void add_steps(ClaTask *task, ClaSlices *layout, gboolean sliced, const ClaBuffer *x,
                      const ClaBuffer *y)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ClaSlice));
    g_autoptr(GArray) cuts = cla_cut_list_new();
    Strips strips = {list, .cuts = cuts};
    gsize narrow_start = find_narrow_start(task, sliced);
    double start = cla_clock_now();

    cla_slices_measure(layout, sliced);
    task->attempt->conversion_seconds += cla_clock_now() - start;
    if (!reserve(task, layout))
        return;
    task->attempt->conversion_seconds +=
        cla_slices_fill(layout, narrow_start && layout->taken >= narrow_start);
    task->attempt->narrow_share = (double) layout->narrow_steps / layout->steps;
    start = cla_clock_now();
    cut_slices(&strips, layout, choose_strip_length(task, layout));
    task->attempt->conversion_seconds += cla_clock_now() - start;
    add_launches(task, layout, sliced, &strips, x, y);
}

void cla_ell_add_steps(ClaTask *task, const ClaCsr *csr, gsize width, const ClaBuffer *x,
                       const ClaBuffer *y)
{
    gsize slice = cla_task_parameter(task, "SLICE");
    /* An odd multiple, so that the columns do not all fall into the same sets of a cache. */
    gsize height = (cla_divide_up(csr->rows, slice) | 1) * slice;
    g_auto(ClaSlices) layout = {csr, height, .width = width};

    add_steps(task, &layout, FALSE, x, y);
}

void cla_sell_add_steps(ClaTask *task, const ClaCsr *csr, const ClaBuffer *x, const ClaBuffer *y)
{
    g_auto(ClaSlices) layout = {csr, cla_task_parameter(task, "SLICE"), .width = G_MAXSIZE};

    add_steps(task, &layout, TRUE, x, y);
}
