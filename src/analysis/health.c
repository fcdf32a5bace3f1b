#include "analysis/health.h"

#include "analysis/expected-link.h"
#include "analysis/ratio.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* A shorter transfer is mostly latency. */
#define LEAST_LINK_BYTES (16 << 20)

/* Another SDK is ahead if it is so many times as fast. */
#define LEAD 1.3

/* A clock of less than this share of the expected one is worth naming. */
#define SLOW_CLOCK 0.9

/* Others on the device itself may have left it no more than one part in so many. */
#define SHARED_FACTOR 10

const char *const cla_health_verdict_names[] = {"unknown", "good", "low", NULL};

typedef struct {
    const char *name;
    const char *title;
    const char *word;
    const char *benchmark;
    ClaExpectation (*expect)(const ClaRow *best, const GPtrArray *peers);
    double least_share; /* that healthy hardware reaches */
    gboolean of_link;
} Kind;

static const Kind kinds[] = {
    {"fp32", N_("fp32 arithmetic"), N_("arithmetic"), CLA_BENCHMARK_PEAK, cla_expect_fp32, 0.7,
     FALSE},
    {"bandwidth", N_("Memory bandwidth"), N_("memory"), CLA_BENCHMARK_BANDWIDTH,
     cla_expect_bandwidth, 0.65, FALSE},
    /* With half of its lanes or of its speed, no link can carry this share. */
    {"link", N_("Link to the host"), N_("link"), CLA_BENCHMARK_LINK, cla_expect_link, 0.5, TRUE},
};

/* Native code is timed briefly, and on a CPU both it and the SDK are at the machine's mercy. */
#define LEAST_NATIVE_SHARE 0.55

static gboolean suits(const Kind *kind, const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;

    if (!row->benchmark || !g_str_equal(job->benchmark, kind->benchmark))
        return FALSE;
    if (kind->of_link)
        return !cla_context_shares_memory(row->context) && job->size >= LEAST_LINK_BYTES &&
               g_str_equal(job->case_name, CLA_CASE_LINK);
    return job->precision == CLA_PRECISION_FP32 && !(row->flags & CLA_FLAG_CACHED);
}

/* What went wrong at any size; or else the largest that has a figure; or else why none has. */
static const ClaRow *find_row(const Kind *kind, const ClaContext *context, const GPtrArray *rows)
{
    const ClaRow *found = NULL;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row->context != context || !suits(kind, row))
            continue;
        if (cla_status_is_misbehaviour(row->status))
            return row;
        if (!found || cla_row_is_timed(row))
            found = row;
    }
    return found;
}

/* The row of each context that has one among @rows. */
static GPtrArray *find_peers(const Kind *kind, const GPtrArray *rows)
{
    GPtrArray *peers = cla_rows_list_contexts(rows);

    for (guint i = peers->len; i-- > 0;) {
        peers->pdata[i] = (gpointer) find_row(kind, peers->pdata[i], rows);
        if (!peers->pdata[i])
            g_ptr_array_remove_index(peers, i);
    }
    return peers;
}

/* With @size 0, at whichever size. */
static const ClaRow *find_fastest(const GPtrArray *peers, gint64 size)
{
    const ClaRow *best = NULL;

    for (guint i = 0; i < peers->len; i++) {
        const ClaRow *row = peers->pdata[i];

        if (cla_row_is_credible(row) && (!size || row->attempt->size == size) &&
            (!best || row->value > best->value))
            best = row;
    }
    return best;
}

static gboolean was_disturbed(const ClaRow *row)
{
    return (row->flags & (CLA_FLAG_DISTURBED | CLA_FLAG_CONTENDED)) != 0;
}

static gboolean shared_its_device(const ClaRow *row)
{
    return (row->flags & CLA_FLAG_CONTENDED) || (row->readings->limits & CLA_LIMIT_OTHERS);
}

static void name_limits(GString *cause, const ClaReadings *readings,
                        const ClaExpectation *expectation)
{
    if (!expectation->fault && readings->clock < SLOW_CLOCK * expectation->clock)
        cla_text_add_sentence(cause, _("Its clock under load is only %.0f MHz."), readings->clock);
    cla_limits_explain(cause, readings->limits, readings->temperature, readings->power);
    if ((readings->limits & CLA_LIMIT_POWER) && readings->power_limit < readings->rated_power)
        cla_text_add_sentence(cause, _("That limit has been lowered from %.0f W."),
                              readings->rated_power);
}

/* An SDK explains a shortfall only if another makes up most of the way to the figure @least. */
static gboolean is_behind(const ClaRow *row, const ClaRow *best, double least)
{
    return best->value >= LEAD * row->value && best->value > (row->value + least) / 2;
}

static void find_cause(ClaHealthCheck *check, const Kind *kind, const GPtrArray *peers,
                       const ClaExpectation *expectation, double limit)
{
    const ClaRow *row = check->row;
    const ClaRow *best = find_fastest(peers, row->attempt->size);
    GString *cause = g_string_new(expectation->fault);
    gboolean disturbed = was_disturbed(row) || shared_its_device(row);
    gboolean behind = !disturbed && is_behind(row, best, limit * expectation->value);

    if (disturbed)
        cla_text_add_sentence(cause, "%s", _("Other programs were at work on it."));
    if (behind)
        cla_text_add_sentence(cause,
                              _("The SDK is behind: %s is %.1f times as fast on this hardware."),
                              best->context->label, best->value / row->value);

    gsize length = cause->len;

    if (!kind->of_link)
        name_limits(cause, row->readings, expectation);
    check->behind = behind && !expectation->fault && cause->len == length;
    cla_text_take(&check->cause, g_string_free(cause, FALSE));
}

/* The shares that another run may give. */
typedef struct {
    double least;
    double most;
} Range;

/* Whatever else uses the host's memory and buses slows transfers for seconds on end, and nothing
 * speeds them up. So it is the fastest that shows what a link can do. */
static Range find_range(const Kind *kind, const ClaRow *row, double expected)
{
    double reach = exp(cla_ratio_margin(row));
    double share = (kind->of_link ? cla_fastest_rate(row) : row->value) / expected;

    return (Range){kind->of_link ? share : share / reach,
                   share * (shared_its_device(row) ? SHARED_FACTOR : reach)};
}

/* Why a figure that is not clearly low is not good either; or NULL. */
static char *find_doubt(const ClaRow *row, const ClaExpectation *expectation, Range range,
                        double limit)
{
    if (was_disturbed(row) || (shared_its_device(row) && range.least < limit))
        return g_strdup(_("Other programs were at work on it."));
    if (range.least >= limit)
        return g_strdup(expectation->doubt);
    if (expectation->excuse)
        return g_strdup(expectation->excuse);
    return g_strdup_printf(_("Another run could fall on either side of the limit, %.0f%%."),
                           100 * limit);
}

static void judge(ClaHealthCheck *check, const Kind *kind, const GPtrArray *peers,
                  const ClaExpectation *expectation)
{
    const ClaRow *row = check->row;
    Range range = find_range(kind, row, expectation->value);
    double limit =
        row->context->device_type == CLA_DEVICE_CPU ? LEAST_NATIVE_SHARE : kind->least_share;

    check->share = row->value / expectation->value;
    if (expectation->fault || (range.most < limit && !expectation->excuse)) {
        check->verdict = CLA_HEALTH_LOW;
        find_cause(check, kind, peers, expectation, limit);
        return;
    }

    g_autofree char *doubt = find_doubt(row, expectation, range, limit);
    if (doubt)
        cla_text_set(&check->doubt, doubt);
    else
        check->verdict = CLA_HEALTH_GOOD;
}

static ClaHealthCheck check(const Kind *kind, const ClaRow *row, const GPtrArray *rows)
{
    ClaHealthCheck result = {kind->name,
                             kind->title,
                             kind->word,
                             row,
                             .cause = g_strdup(""),
                             .doubt = g_strdup(""),
                             .note = g_strdup("")};

    if (!cla_row_is_credible(row)) {
        result.basis = g_strdup(_("There is no credible figure."));
        return result;
    }

    g_autoptr(GPtrArray) peers = find_peers(kind, rows);
    g_auto(ClaExpectation) expectation = kind->expect(find_fastest(peers, 0), peers);
    result.expected = expectation.value;
    result.basis = g_strdup(expectation.basis);
    if (expectation.note)
        cla_text_set(&result.note, expectation.note);
    if (expectation.value > 0)
        judge(&result, kind, peers, &expectation);
    return result;
}

static void clear_check(gpointer data)
{
    ClaHealthCheck *own = data;

    g_free(own->basis);
    g_free(own->cause);
    g_free(own->doubt);
    g_free(own->note);
}

static void free_health(gpointer data)
{
    g_array_unref(((ClaHealth *) data)->checks);
    cla_record_unref(((ClaHealth *) data)->counters);
    g_free(data);
}

/* A user's kernel can bring about a reset on any card. A round counts as a second of load. */
static void add_counters(ClaHealth *health, const GPtrArray *rows)
{
    double seconds = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row->context != health->context || row->attempt->job->kernel_file)
            continue;
        cla_counters_add(health->counters, row->counters);
        seconds += row->rounds;
    }
    health->faulty = cla_counters_show_fault(health->counters, seconds);
}

static ClaHealth *assess(const ClaContext *context, const GPtrArray *rows)
{
    ClaHealth health = {context, .checks = g_array_new(FALSE, FALSE, sizeof(ClaHealthCheck)),
                        .counters = cla_counters_new()};
    gboolean undecided = FALSE;

    g_array_set_clear_func(health.checks, clear_check);
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        const ClaRow *row = find_row(kind, context, rows);

        if (!row)
            continue;

        ClaHealthCheck result = check(kind, row, rows);
        g_array_append_val(health.checks, result);
        health.verdict = MAX(health.verdict, result.verdict);
        undecided |= !cla_row_is_credible(row) || *result.doubt;
    }
    add_counters(&health, rows);
    if (health.faulty)
        health.verdict = CLA_HEALTH_LOW;
    else if (undecided && health.verdict == CLA_HEALTH_GOOD)
        health.verdict = CLA_HEALTH_UNKNOWN;
    return g_memdup2(&health, sizeof health);
}

GPtrArray *cla_health_assess(const GPtrArray *rows)
{
    g_return_val_if_fail(rows != NULL, NULL);

    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);
    g_autoptr(GHashTable) by_hardware = cla_rows_group(rows, TRUE);
    GPtrArray *all = g_ptr_array_new_with_free_func(free_health);

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        ClaHealth *health = assess(context, g_hash_table_lookup(by_hardware, context->hardware));

        if (health->checks->len > 0)
            g_ptr_array_add(all, health);
        else
            free_health(health);
    }
    return all;
}
