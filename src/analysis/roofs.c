#include "analysis/roofs.h"

#define PEAK_FAMILY "peak"
#define MEMORY_FAMILY "memory"

/* No hardware made so far comes near these, in GHz and for each compute unit and cycle. */
#define FASTEST_CLOCK 6.0
#define CORE_OPERATIONS 64.0 /* fp32 */
#define CORE_BYTES 64.0
#define UNIT_OPERATIONS 512.0
#define UNIT_BYTES 128.0
#define CACHE_GAIN 4
#define MATRIX_GAIN 16
#define NARROW_INTEGER_GAIN 4

/* A peak is measured too, so a kernel may seem to pass it by a little. */
#define PEAK_MARGIN 1.5

/* From RDNA 3 on, a compiler can issue multiply-adds in pairs, and may do so in any kernel but the
 * peak's. */
#define DUAL_ISSUE 2
static const char *const dual_issuers[] = {"rdna3", "rdna3.5", "rdna4", NULL};

/* The cases of a peak are kinds of integers. */
static const char *find_peak_case(const ClaRow *row)
{
    return g_str_equal(row->benchmark->family, PEAK_FAMILY) ? row->attempt->job->case_name : "";
}

static gboolean exceeds_hardware(const ClaRow *row)
{
    const ClaContext *context = row->context;
    gboolean card = context->device_type == CLA_DEVICE_GPU;
    double units = card ? MAX(cla_context_guess_units(context), context->hardware_units)
                        : MAX(row->host->cores, context->compute_units);
    double operations =
        (card ? UNIT_OPERATIONS : CORE_OPERATIONS) *
        MAX(4 / cla_scalar_size(cla_number_formats[row->attempt->job->precision].type), 1);
    gboolean near =
        (row->flags & CLA_FLAG_CACHED) || g_str_equal(row->benchmark->family, MEMORY_FAMILY);
    double bytes = (card ? UNIT_BYTES : CORE_BYTES) * (near ? CACHE_GAIN : 1);
    double traffic = g_str_equal(row->benchmark->unit, "GB/s") ? row->value : row->bandwidth;

    if (row->benchmark->needs_matrix_units || row->attempt->job->on_matrix_units)
        operations *= MATRIX_GAIN;
    if (*find_peak_case(row))
        operations *= NARROW_INTEGER_GAIN;
    if (units <= 0 || context->device_type == CLA_DEVICE_ACCELERATOR)
        return FALSE;
    return traffic > units * bytes * FASTEST_CLOCK ||
           (cla_row_counts_operations(row) && row->value > units * operations * FASTEST_CLOCK);
}

typedef enum {
    ROOF_MEMORY,
    ROOF_ARITHMETIC,
} Roof;

/* @owner is the row's hardware or its context. */
static char *name_roof(const ClaRow *row, Roof roof, const char *owner)
{
    if (roof == ROOF_MEMORY)
        return g_strdup(owner);
    return g_strdup_printf("%s\n%d %d %s", owner, row->attempt->job->precision,
                           row->benchmark->needs_matrix_units, find_peak_case(row));
}

static double read_roof(GHashTable *roofs, const ClaRow *row, Roof roof, const char *owner)
{
    g_autofree char *name = name_roof(row, roof, owner);
    const ClaRow *best = g_hash_table_lookup(roofs, name);

    return best ? best->value : 0;
}

gboolean cla_roof_is_set_by(const ClaRow *row)
{
    return g_str_equal(row->benchmark->name, CLA_BENCHMARK_BANDWIDTH) ||
           g_str_equal(row->benchmark->family, PEAK_FAMILY);
}

static void raise_roof(GHashTable *roofs, const ClaRow *row, const char *owner)
{
    /* One benchmark gives the bandwidth, so that a share is the same whichever others are run. */
    Roof roof =
        g_str_equal(row->benchmark->name, CLA_BENCHMARK_BANDWIDTH) ? ROOF_MEMORY : ROOF_ARITHMETIC;

    if (cla_roof_is_set_by(row) && !(row->flags & (CLA_FLAG_CACHED | CLA_FLAG_IMPLAUSIBLE)) &&
        row->value > read_roof(roofs, row, roof, owner))
        g_hash_table_insert(roofs, name_roof(row, roof, owner), (gpointer) row);
}

/* Whether the SDK of @row has measured that roof itself, steadily and in peace. */
static gboolean has_own_roof(GHashTable *roofs, const ClaRow *row, Roof roof)
{
    g_autofree char *name = name_roof(row, roof, row->context->id);
    const ClaRow *own = g_hash_table_lookup(roofs, name);

    /* Only the peak can make a figure implausible, so only it has to be steady. */
    guint doubts = CLA_FLAG_DISTURBED | CLA_FLAG_CONTENDED;

    if (roof == ROOF_ARITHMETIC)
        doubts |= CLA_FLAG_NOISY;
    return own && !(own->flags & doubts);
}

/* The roof over @figure, or 0. One that only a poorer SDK has measured, or a busy machine, is not
 * the hardware's. */
static double find_roof(GHashTable *roofs, const ClaRow *row, Roof roof, double figure)
{
    double best = read_roof(roofs, row, roof, row->context->hardware);

    return figure <= PEAK_MARGIN * best || has_own_roof(roofs, row, roof) ? best : 0;
}

static void place_row(GHashTable *roofs, ClaRow *row)
{
    const ClaAttempt *attempt = row->attempt;
    double operations = cla_row_counts_operations(row) ? row->value : 0;

    row->peak = find_roof(roofs, row, ROOF_ARITHMETIC, operations);
    row->memory_peak = find_roof(roofs, row, ROOF_MEMORY, row->bandwidth);
    row->intensity = cla_row_counts_operations(row) && attempt->bytes > 0
                         ? attempt->work / attempt->bytes
                         : attempt->intensity;
    if (operations > row->peak && operations <= DUAL_ISSUE * PEAK_MARGIN * row->peak &&
        g_strv_contains(dual_issuers, row->context->architecture))
        row->peak = 0;
    if (row->bandwidth > 0 && row->memory_peak > 0)
        row->share = row->bandwidth / row->memory_peak;
    else if (row->bandwidth <= 0 && row->peak > 0)
        row->share = operations / row->peak;
    if (row->peak > 0 && operations > PEAK_MARGIN * row->peak)
        row->flags |= CLA_FLAG_IMPLAUSIBLE;
}

void cla_roofs_assess(const GPtrArray *rows)
{
    g_autoptr(GHashTable) roofs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) timed = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (!cla_row_is_timed(row) || !row->context)
            continue;
        if (exceeds_hardware(row))
            row->flags |= CLA_FLAG_IMPLAUSIBLE;
        raise_roof(roofs, row, row->context->hardware);
        raise_roof(roofs, row, row->context->id);
        g_ptr_array_add(timed, row);
    }
    for (guint i = 0; i < timed->len; i++)
        place_row(roofs, timed->pdata[i]);
}

double cla_roof_flops(const ClaRow *row)
{
    return cla_row_counts_operations(row) ? row->value : row->value * row->intensity;
}
