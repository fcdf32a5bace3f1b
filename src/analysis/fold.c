#include "analysis/fold.h"

#include "analysis/kernel-blame.h"
#include "analysis/ratio.h"
#include "analysis/roofs.h"
#include "analysis/statistics.h"
#include "base/text.h"
#include "model/program.h"

#include <glib/gi18n.h>
#include <string.h>

#define NOISY_SPREAD 0.10
#define MAX_FIGURE 1e18

/* What the kernel cannot see, such as the neighbours of a virtual machine, slows a round down, and
 * never speeds one up. */
#define SLOW_SHARE 0.4

/* A shorter wait was for a passing moment. */
#define LEAST_WAIT 0.25

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* A cluster has too many of these to search for each row. */
typedef struct {
    const ClaSystem *system;
    GHashTable *contexts; /* by id: its place in the system's list */
    GHashTable *sdks;     /* likewise */
    GHashTable *remotes;  /* by name: likewise */
} Index;

static GHashTable *index_records(const GPtrArray *records, gsize key_offset)
{
    GHashTable *places = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = records->len; i-- > 0;)
        g_hash_table_insert(places, G_STRUCT_MEMBER(char *, records->pdata[i], key_offset),
                            &records->pdata[i]);
    return places;
}

static gconstpointer look_up(GHashTable *places, const char *key)
{
    gpointer *place = g_hash_table_lookup(places, key);

    return place ? *place : NULL;
}

static void row_free(gpointer data)
{
    ClaRow *row = data;

    g_free(row->detail);
    cla_record_unref(row->readings);
    cla_record_unref(row->counters);
    g_free(row);
}

/* A peak sizes its work anew in each round, so all times are scaled to the work of the row's own.
 */
static void add_round(ClaRow *row, const ClaAttempt *attempt, GArray *samples, GArray *medians)
{
    double scale =
        attempt->work > 0 && row->attempt->work > 0 ? row->attempt->work / attempt->work : 1;

    for (guint i = 0; i < attempt->samples->len; i++)
        g_array_append_vals(samples, &(double){scale * g_array_index(attempt->samples, double, i)},
                            1);
    g_array_append_vals(medians, &(double){scale * cla_statistics_median(attempt->samples)}, 1);
    row->flags |= attempt->flags;
    row->disturbance = MAX(row->disturbance, attempt->disturbance);
}

static gboolean is_round(const ClaAttempt *attempt)
{
    return attempt->status == CLA_STATUS_OK && attempt->samples->len > 0;
}

static gboolean is_quiet_round(gconstpointer attempt, G_GNUC_UNUSED gconstpointer unused)
{
    return is_round(attempt) && !(((const ClaAttempt *) attempt)->flags & CLA_FLAG_DISTURBED);
}

static double fold_host_speed(const GPtrArray *attempts, gboolean only_quiet, ClaHostSpeed loop)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];
        const GArray *speeds = attempt->host_speeds;
        double speed = loop < speeds->len ? g_array_index(speeds, double, loop) : 0;

        if (speed > 1 / MAX_FIGURE && speed < MAX_FIGURE &&
            (only_quiet ? is_quiet_round(attempt, NULL) : is_round(attempt)))
            g_array_append_vals(times, &(double){1 / speed}, 1);
    }
    return times->len > 0 ? 1 / cla_statistics_trim(times, SLOW_SHARE).centre : 0;
}

/* Disturbed rounds count only if there are no others. */
static void add_figures(ClaRow *row, GPtrArray *attempts)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) medians = g_array_new(FALSE, FALSE, sizeof(double));
    gboolean has_quiet = g_ptr_array_find_with_equal_func(attempts, NULL, is_quiet_round, NULL);

    row->flags &= ~CLA_FLAG_DISTURBED;
    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];

        row->rounds += is_round(attempt);
        row->met_others |= is_round(attempt) &&
                           (attempt->waited >= LEAST_WAIT || (attempt->flags & CLA_FLAG_DISTURBED));
        if (has_quiet ? is_quiet_round(attempt, NULL) : is_round(attempt))
            add_round(row, attempt, samples, medians);
    }
    for (ClaHostSpeed loop = 0; loop < CLA_HOST_SPEEDS; loop++)
        row->host_speeds[loop] = fold_host_speed(attempts, has_quiet, loop);

    ClaEstimate estimate = cla_statistics_trim(medians, SLOW_SHARE);

    row->seconds = estimate.centre;
    row->fastest = cla_statistics_least(samples);
    row->spread = cla_statistics_spread(samples);
    row->samples = samples->len;
    row->used_rounds = medians->len;
    row->scatter = estimate.scatter;
    row->full_scatter = cla_statistics_trim(medians, 0).scatter;
    if (row->spread > NOISY_SPREAD)
        row->flags |= CLA_FLAG_NOISY;
    if (row->seconds <= 0 || !row->benchmark)
        return;
    row->best_round = cla_statistics_least(medians) / row->seconds;
    row->worst_round = cla_statistics_most(medians, medians->len / 5) / row->seconds;
    row->bandwidth = row->attempt->bytes / row->seconds / 1e9;
    if (row->benchmark->per_second > 0)
        row->value = row->seconds / MAX(row->attempt->work, 1) * row->benchmark->per_second;
    else
        row->value = row->attempt->work / row->seconds / 1e9;
    /* Only a damaged run file has such a figure. */
    if (!(row->value > 1 / MAX_FIGURE && row->value < MAX_FIGURE))
        row->value = row->bandwidth = 0;
}

/* What the sensors and the host's own code showed beside its figure. */
static void add_references(ClaRow *row, const GPtrArray *attempts)
{
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    g_autoptr(GArray) per_watt = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) native = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) conversions = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < attempts->len && cla_row_is_timed(row); i++) {
        const ClaAttempt *attempt = attempts->pdata[i];
        double joules = attempt->readings->power * cla_statistics_median(attempt->samples);

        if (!is_round(attempt))
            continue;
        g_ptr_array_add(readings, attempt->readings);
        if (joules > 0 && row->benchmark->per_second == 0)
            g_array_append_vals(per_watt, &(double){attempt->work / joules / 1e9}, 1);
        if (attempt->native > 0)
            g_array_append_val(native, attempt->native);
        g_array_append_val(conversions, attempt->conversion_seconds);
    }
    row->readings = cla_readings_fold(readings);
    row->per_watt = cla_statistics_median(per_watt);
    row->native = cla_statistics_median(native);
    /* It is timed once in a round, and may wait several times as long for fresh memory. */
    row->conversion = cla_statistics_most(conversions, conversions->len / 2);
}

/* The first misbehaviour decides, unless doing without a cache cured it; failing that, the last
 * success; failing that, the last word. A comparison may add to a misbehaviour, or excuse it. */
static gboolean overrules(const ClaAttempt *attempt, const ClaAttempt *earlier)
{
    gboolean passed = attempt->status == CLA_STATUS_OK;

    if (attempt->purpose == CLA_PURPOSE_COMPARE &&
        (attempt->status == CLA_STATUS_SKIPPED || attempt->status == earlier->status))
        return passed || earlier->purpose != CLA_PURPOSE_COMPARE ||
               earlier->status == CLA_STATUS_OK;
    if (cla_status_is_misbehaviour(earlier->status))
        return passed && attempt->purpose == CLA_PURPOSE_FRESH_CACHE;
    return earlier->status != CLA_STATUS_OK || passed ||
           cla_status_is_misbehaviour(attempt->status);
}

static const ClaAttempt *decide(const GPtrArray *attempts)
{
    const ClaAttempt *decisive = attempts->pdata[0];

    for (guint i = 1; i < attempts->len; i++)
        if (overrules(attempts->pdata[i], decisive))
            decisive = attempts->pdata[i];
    return decisive;
}

/* Takes the diagnoses out of @attempts, and counts the others. */
static void count_tries(ClaRow *row, GPtrArray *attempts)
{
    for (guint i = attempts->len; i-- > 0;) {
        const ClaAttempt *attempt = attempts->pdata[i];
        gboolean failed = cla_status_is_misbehaviour(attempt->status);

        if (attempt->purpose == CLA_PURPOSE_DIAGNOSE && attempts->len > 1) {
            row->diagnosis = row->diagnosis ? row->diagnosis : attempt;
            g_ptr_array_remove_index(attempts, i);
        } else if (attempt->purpose == CLA_PURPOSE_MEASURE) {
            row->tries += failed || attempt->status == CLA_STATUS_OK;
            row->failures += failed;
        }
    }
}

static const ClaAttempt *find_success(const GPtrArray *attempts, ClaPurpose purpose)
{
    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];

        if (attempt->purpose == purpose && attempt->status == CLA_STATUS_OK)
            return attempt;
    }
    return NULL;
}

static char *explain(const ClaRow *row, const GPtrArray *attempts)
{
    gboolean failed = cla_status_is_misbehaviour(row->status);
    const ClaAttempt *cure = failed ? NULL : find_success(attempts, CLA_PURPOSE_FRESH_CACHE);
    GString *text = g_string_new((cure ? cure : row->attempt)->detail);
    g_autofree char *risen = cla_counters_list_risen(row->counters, FALSE);

    if (cure && !*cure->detail)
        g_string_assign(text, N_("The SDK crashed on its own cache, which was then emptied."));
    /* Each context's turn ends with a release, so there the passes go uncounted. A diagnosis
     * has its own count. */
    if (failed && row->tries > 1 && row->failures > 0 && row->benchmark && !row->diagnosis)
        cla_text_add_sentence(text, "Failed %u of %u times.", row->failures, row->tries);
    if (row->diagnosis)
        cla_text_add_sentence(text, "%s", row->diagnosis->detail);
    else if (failed && find_success(attempts, CLA_PURPOSE_CONFIRM))
        cla_text_add_sentence(text, "It passed alone in a fresh worker, so chance or an earlier "
                                    "kernel may be the cause.");
    if (failed && *risen)
        cla_text_add_sentence(text, "The system counted %s.", risen);
    return g_string_free(text, FALSE);
}

static ClaRow *fold(const Index *index, GPtrArray *attempts)
{
    const ClaSystem *system = index->system;
    ClaRow *row = g_new0(ClaRow, 1);

    count_tries(row, attempts);
    row->counters = cla_counters_new();
    for (guint i = 0; i < attempts->len; i++)
        cla_counters_add(row->counters, ((const ClaAttempt *) attempts->pdata[i])->counters);

    const ClaAttempt *decisive = row->attempt = decide(attempts);
    row->context = look_up(index->contexts, decisive->context);
    row->sdk = look_up(index->sdks, row->context ? row->context->sdk : decisive->context);

    const ClaRemote *remote = look_up(index->remotes, cla_row_remote(row));
    row->host = remote ? remote->host : system->host;
    row->benchmark = cla_system_benchmark(system, decisive->job->benchmark);
    if (*decisive->job->unit)
        row->benchmark = cla_catalogue_find_kernel(decisive->job->unit);
    if (g_str_equal(decisive->job->benchmark, CLA_BENCHMARK_PROGRAM))
        row->benchmark = cla_program_get_info();
    row->status = decisive->status;
    row->flags = decisive->flags;
    row->detail = explain(row, attempts);
    if (row->status == CLA_STATUS_OK)
        add_figures(row, attempts);
    /* Its rounds were unchecked when they ran, and a comparison has the last word. */
    row->flags = (row->flags & ~CLA_FLAG_UNCHECKED) | (decisive->flags & CLA_FLAG_UNCHECKED);
    add_references(row, attempts);
    return row;
}

/* Where @record stands in @records; what is not among them comes last. */
static int position(GPtrArray *records, gconstpointer record)
{
    guint index = 0;

    return (int) (g_ptr_array_find(records, record, &index) ? index : records->len);
}

static int benchmark_position(const ClaSystem *system, const ClaRow *row)
{
    int place = position(system->benchmarks, row->benchmark);

    return place < (int) system->benchmarks->len ? place
                                                 : place + position(system->probes, row->benchmark);
}

static int context_position(const Index *index, const ClaRow *row)
{
    const GPtrArray *contexts = index->system->contexts;
    gpointer *place = g_hash_table_lookup(index->contexts, row->attempt->context);

    return (int) (place ? place - contexts->pdata : contexts->len);
}

static int case_position(const ClaRow *row)
{
    return row->benchmark ? cla_name_lookup((const char *const *) row->benchmark->cases,
                                            row->attempt->job->case_name)
                          : 0;
}

static int compare_rows(gconstpointer pa, gconstpointer pb, gpointer data)
{
    const Index *index = data;
    const ClaSystem *system = index->system;
    const ClaRow *a = *(ClaRow *const *) pa;
    const ClaRow *b = *(ClaRow *const *) pb;
    const ClaAttempt *x = a->attempt;
    const ClaAttempt *y = b->attempt;
    int order = benchmark_position(system, a) - benchmark_position(system, b);

    order = order ? order : strcmp(x->job->benchmark, y->job->benchmark);
    order = order ? order : case_position(a) - case_position(b);
    order = order ? order : COMPARE(x->job->kernel_file, y->job->kernel_file);
    order = order ? order : COMPARE(x->job->test, y->job->test);
    order = order ? order : strcmp(x->job->case_name, y->job->case_name);
    order = order ? order : (int) x->job->precision - (int) y->job->precision;
    order = order ? order : strcmp(x->job->shape, y->job->shape);
    order = order ? order : COMPARE(x->size, y->size);
    order = order ? order : context_position(index, a) - context_position(index, b);
    return order ? order : strcmp(x->context, y->context);
}

GPtrArray *cla_rows_fold(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, NULL);

    return cla_rows_fold_attempts(run->system, run->attempts);
}

/* An array of attempts for each row. Two sizes that round to one grid share theirs. */
static GPtrArray *group_attempts(const GPtrArray *attempts)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < attempts->len; i++) {
        ClaAttempt *attempt = attempts->pdata[i];
        char *asked = cla_row_key(attempt);
        char *made = cla_row_key_of(attempt->context, attempt->job, attempt->size);
        GPtrArray *group = g_hash_table_lookup(known, asked);

        group = group ? group : g_hash_table_lookup(known, made);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
        }
        g_hash_table_insert(known, asked, group);
        g_hash_table_insert(known, made, group);
        g_ptr_array_add(group, attempt);
    }
    return groups;
}

GPtrArray *cla_rows_fold_attempts(const ClaSystem *system, const GPtrArray *attempts)
{
    g_return_val_if_fail(system != NULL, NULL);

    g_autoptr(GPtrArray) groups = group_attempts(attempts);
    g_autoptr(GHashTable) contexts = index_records(system->contexts, offsetof(ClaContext, id));
    g_autoptr(GHashTable) sdks = index_records(system->sdks, offsetof(ClaSdk, id));
    g_autoptr(GHashTable) remotes = index_records(system->remotes, offsetof(ClaRemote, name));
    Index index = {system, contexts, sdks, remotes};
    GPtrArray *rows = g_ptr_array_new_with_free_func(row_free);

    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(rows, fold(&index, groups->pdata[i]));
    g_ptr_array_sort_with_data(rows, compare_rows, &index);
    cla_kernel_blame_assess(rows);
    cla_ratio_assess(rows);
    cla_roofs_assess(rows);
    return rows;
}

gboolean cla_attempt_is_done(const ClaAttempt *attempt)
{
    return attempt->status != CLA_STATUS_CANCELLED && !attempt->ours && !attempt->unfit;
}

static gboolean is_made_good(const GPtrArray *attempts, guint index)
{
    const ClaAttempt *fault = attempts->pdata[index];
    g_autofree char *key = cla_row_key(fault);

    for (guint i = index + 1; i < attempts->len; i++) {
        const ClaAttempt *later = attempts->pdata[i];

        if (!cla_attempt_is_done(later) || later->purpose != fault->purpose ||
            later->pass != fault->pass || later->job->size != fault->job->size)
            continue;

        g_autofree char *other = cla_row_key(later);
        if (g_str_equal(key, other))
            return TRUE;
    }
    return FALSE;
}

const ClaAttempt *cla_attempts_find_own_fault(const GPtrArray *attempts)
{
    for (guint i = 0; i < attempts->len; i++)
        if (((const ClaAttempt *) attempts->pdata[i])->ours && !is_made_good(attempts, i))
            return attempts->pdata[i];
    return NULL;
}
