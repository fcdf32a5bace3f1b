#include "analysis/comparison.h"

#include "analysis/machine-drift.h"
#include "analysis/overlay.h"
#include "model/remote.h"

#include <glib/gi18n.h>
#include <math.h>

/* A machine that has moved by less is not mentioned, unless that decides a figure. */
#define NOTABLE_DRIFT 0.05

/* Beyond this factor, too much can hide in the drift, and the SDK itself may be its cause. */
#define MOST_DRIFT 1.5

const char *const cla_change_names[] = {"broken",         "slower",    "mended", "faster",
                                        "status-changed", "too-close", "same",   "added",
                                        "removed",        NULL};

static const ClaChangeKind speed_changes[] = {[CLA_SPEED_CLOSE] = CLA_CHANGE_CLOSE,
                                              [CLA_SPEED_FASTER] = CLA_CHANGE_FASTER,
                                              [CLA_SPEED_SLOWER] = CLA_CHANGE_SLOWER};

const ClaRow *cla_change_row(const ClaChange *change)
{
    return change->after ? change->after : change->before;
}

static gboolean stands_out_alone(const ClaComparison *comparison, const ClaChange *change)
{
    const guint *counts = comparison->counts;

    return cla_ratio_stands_out(change->ratio, counts[CLA_CHANGE_SLOWER] +
                                                   counts[CLA_CHANGE_FASTER] +
                                                   counts[CLA_CHANGE_CLOSE]);
}

/* What moves together has had one chance to, however many figures it has. */
static gboolean stands_out_in_group(const ClaComparison *comparison, const ClaChange *change)
{
    return change->group.change == change->ratio.change &&
           cla_ratio_stands_out(change->group, comparison->groups);
}

gboolean cla_comparison_stands_out(const ClaComparison *comparison, const ClaChange *change)
{
    return change->ratio.change != CLA_SPEED_CLOSE &&
           (stands_out_alone(comparison, change) || stands_out_in_group(comparison, change));
}

/* The ratio of its fastest round to the baseline's slowest. */
static double find_best_case(const ClaChange *change)
{
    return change->ratio.value * change->before->worst_round / change->after->best_round;
}

gboolean cla_comparison_is_regression(const ClaComparison *comparison, const ClaChange *change,
                                      double percent)
{
    g_return_val_if_fail(comparison != NULL && change != NULL, FALSE);

    double limit = 1 - percent / 100;

    if (change->kind != CLA_CHANGE_SLOWER)
        return change->kind == CLA_CHANGE_BROKEN;
    return (MAX(change->ratio.high, find_best_case(change)) < limit &&
            stands_out_alone(comparison, change)) ||
           (change->group.high < limit && stands_out_in_group(comparison, change));
}

gboolean cla_machine_change_is_too_large(const ClaMachineChange *machine)
{
    return fabs(log(machine->ratio)) > log(MOST_DRIFT);
}

static const char *find_own_sdk(const ClaContext *context)
{
    return cla_remote_own_name(context->host, context->sdk);
}

/* The context of @others that is @context of @own: the one with its id or, since a card may move to
 * another slot or host, the only one of its model under its SDK that has no namesake. */
static const ClaContext *find_partner(const ClaSystem *own, const ClaContext *context,
                                      const ClaSystem *others)
{
    const ClaContext *partner = cla_system_context(others, context->id);

    if (partner)
        return partner;
    for (guint i = 0; i < others->contexts->len; i++) {
        const ClaContext *other = others->contexts->pdata[i];

        if (!g_str_equal(find_own_sdk(other), find_own_sdk(context)) ||
            cla_system_context(own, other->id) || !cla_overlay_is_same_model(other, context))
            continue;
        if (partner)
            return NULL;
        partner = other;
    }
    return partner;
}

static const ClaContext *choose_partner(const ClaSystem *before, const ClaSystem *after,
                                        const ClaContext *context, GHashTable *pairs)
{
    const char *named = pairs ? g_hash_table_lookup(pairs, context->id) : NULL;

    if (named)
        return cla_system_context(before, named);

    const ClaContext *partner = find_partner(after, context, before);

    return partner && find_partner(before, partner, after) == context ? partner : NULL;
}

/* The baseline's context for each of the run's that has one. */
static GHashTable *pair_contexts(const ClaSystem *before, const ClaSystem *after, GHashTable *pairs)
{
    GHashTable *partners = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < after->contexts->len; i++) {
        ClaContext *context = after->contexts->pdata[i];

        g_hash_table_insert(partners, context,
                            (gpointer) choose_partner(before, after, context, pairs));
    }
    return partners;
}

/* Sorts the contexts that the baseline ran into the paired and the lost. One whose namesake was
 * paired with another is neither. */
static void sort_contexts(ClaComparison *comparison, const GPtrArray *before,
                          const GPtrArray *after, GHashTable *partners)
{
    g_autoptr(GPtrArray) earlier = cla_rows_list_contexts(before);
    g_autoptr(GPtrArray) later = cla_rows_list_contexts(after);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < later->len; i++)
        g_hash_table_add(taken, g_hash_table_lookup(partners, later->pdata[i]));
    for (guint i = 0; i < earlier->len; i++) {
        ClaContext *context = earlier->pdata[i];

        if (g_hash_table_contains(taken, context))
            g_ptr_array_add(comparison->paired, context);
        else if (!g_ptr_array_find(later, cla_system_context(comparison->run->system, context->id),
                                   NULL))
            g_ptr_array_add(comparison->lost, context);
    }
}

/* Discovery and release have a row only if they fail. Whether @others passed what @row failed:
 * a release if its context is @paired, and a discovery if they are of its SDK. */
static gboolean passed_silently(const ClaRow *row, gboolean paired, const GPtrArray *others)
{
    if (row->benchmark || !cla_status_is_misbehaviour(row->status))
        return FALSE;
    if (row->context)
        return paired;
    for (guint i = 0; i < others->len; i++) {
        const ClaContext *context = ((const ClaRow *) others->pdata[i])->context;

        if (context && g_str_equal(context->sdk, row->attempt->context))
            return TRUE;
    }
    return FALSE;
}

static ClaChangeKind judge(ClaChange *change)
{
    gboolean failed = cla_row_is_amiss(change->before);

    if (!failed && cla_row_is_amiss(change->after))
        return CLA_CHANGE_BROKEN;
    if (cla_row_is_credible(change->before) && cla_row_is_credible(change->after)) {
        change->ratio = cla_ratio_of(change->after, change->before);
        return speed_changes[change->ratio.change];
    }
    if (change->before->status == CLA_STATUS_OK &&
        cla_status_is_misbehaviour(change->after->status))
        return CLA_CHANGE_BROKEN;
    if (failed && change->after->status == CLA_STATUS_OK && !cla_row_is_amiss(change->after))
        return CLA_CHANGE_MENDED;
    return change->before->status == change->after->status &&
                   cla_row_is_credible(change->before) == cla_row_is_credible(change->after)
               ? CLA_CHANGE_SAME
               : CLA_CHANGE_STATUS;
}

static void count_doubts(ClaComparison *comparison, const ClaRow *before, const ClaRow *after)
{
    guint flags = before->flags | after->flags;

    comparison->disturbed += (flags & CLA_FLAG_DISTURBED) != 0;
    if (MIN(before->used_rounds, after->used_rounds) < 2) {
        comparison->assumed++;
        comparison->noisy += (flags & CLA_FLAG_NOISY) != 0;
    }
}

static void add_change(ClaComparison *comparison, ClaChange change)
{
    if (change.before && change.after)
        change.kind = judge(&change);
    if (change.ratio.value > 0 && change.before && change.after)
        count_doubts(comparison, change.before, change.after);
    g_array_append_val(comparison->changes, change);
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int) ((const ClaChange *) a)->kind - (int) ((const ClaChange *) b)->kind;
}

static void add_changes(ClaComparison *comparison, const GPtrArray *before, const GPtrArray *after,
                        GHashTable *partners)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) compared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_both = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < comparison->paired->len; i++)
        g_hash_table_add(in_both, comparison->paired->pdata[i]);
    for (guint i = 0; i < before->len; i++)
        g_hash_table_insert(earlier, cla_row_key(((ClaRow *) before->pdata[i])->attempt),
                            before->pdata[i]);
    for (guint i = 0; i < after->len; i++) {
        const ClaRow *row = after->pdata[i];
        const ClaContext *partner = g_hash_table_lookup(partners, row->context);
        g_autofree char *key =
            cla_row_key_on(row->attempt, partner ? partner->id : row->attempt->context);
        ClaRow *old = g_hash_table_lookup(earlier, key);
        gboolean paired = g_hash_table_contains(in_both, partner);
        gboolean broken = passed_silently(row, paired, before);

        add_change(comparison,
                   (ClaChange){old, row, .kind = broken ? CLA_CHANGE_BROKEN : CLA_CHANGE_ADDED});
        g_hash_table_add(compared, old);
    }
    for (guint i = 0; i < before->len; i++) {
        const ClaRow *row = before->pdata[i];
        gboolean paired = g_hash_table_contains(in_both, row->context);
        gboolean mended = passed_silently(row, paired, after);

        if (!g_hash_table_contains(compared, row))
            add_change(comparison,
                       (ClaChange){row, .kind = mended ? CLA_CHANGE_MENDED : CLA_CHANGE_REMOVED});
    }
}

/* Between runs on different cores, there is none. */
static gboolean may_drift(const GPtrArray *figures)
{
    const ClaChange *first = figures->len > 0 ? figures->pdata[0] : NULL;

    return first && cla_machine_drift_applies(first->before, first->after);
}

static void narrow_drift(ClaMachineDrift *drift, const GPtrArray *figures)
{
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) after = g_ptr_array_new();

    for (guint i = 0; i < figures->len; i++) {
        const ClaChange *change = figures->pdata[i];

        g_ptr_array_add(before, (gpointer) change->before);
        g_ptr_array_add(after, (gpointer) change->after);
    }
    cla_machine_drift_narrow(drift, before, after);
}

/* What all contexts on @context's hardware show. @figures has those of each of @contexts. */
static ClaMachineDrift find_drift(const ClaContext *context, const GPtrArray *contexts,
                                  GHashTable *figures)
{
    ClaMachineDrift drift = {0};

    if (!may_drift(g_hash_table_lookup(figures, context)))
        return (ClaMachineDrift){1, 1};
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];
        const GPtrArray *others = g_hash_table_lookup(figures, other);

        if (g_str_equal(other->hardware, context->hardware) && may_drift(others))
            narrow_drift(&drift, others);
    }
    return drift.low > 0 ? drift : (ClaMachineDrift){1, 1};
}

/* @figures are the ClaChange items of @context that have a ratio. */
static void sum_up_context(ClaComparison *comparison, const ClaContext *context,
                           const GPtrArray *figures, ClaMachineDrift drift)
{
    ClaMachineChange machine = {context, cla_machine_drift_extreme(drift), 0};
    ClaRatioSum sum = {0};

    for (guint i = 0; i < figures->len; i++) {
        ClaChange *change = figures->pdata[i];

        cla_ratio_add(&sum, change->after, change->before, 1);
        change->ratio = cla_machine_drift_allow(drift, change->ratio);
        machine.explained += change->kind != speed_changes[change->ratio.change];
        change->kind = speed_changes[change->ratio.change];
    }
    if (machine.explained > 0 || fabs(log(machine.ratio)) > NOTABLE_DRIFT)
        g_array_append_val(comparison->machines, machine);
    if (sum.count < 2)
        return;

    ClaRatio ratio = cla_machine_drift_allow(drift, cla_ratio_mean(&sum));
    ClaOverall overall = {context, sum.count, ratio, speed_changes[ratio.change]};
    g_array_append_val(comparison->overalls, overall);
}

static gboolean is_same_transfer(const ClaRow *row, const ClaRow *other)
{
    return row->benchmark == other->benchmark &&
           g_str_equal(row->attempt->job->case_name, other->attempt->job->case_name);
}

static void group_sizes(ClaComparison *comparison, const GPtrArray *figures, const ClaRow *transfer)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    ClaRatioSum sum = {0};

    for (guint i = 0; i < figures->len; i++) {
        ClaChange *change = figures->pdata[i];

        if (!cla_ratio_is_transfer(change->after) || !is_same_transfer(change->after, transfer))
            continue;
        cla_ratio_add(&sum, change->after, change->before, 1);
        g_ptr_array_add(members, change);
    }
    if (members->len < 2)
        return;
    comparison->groups++;
    for (guint i = 0; i < members->len; i++)
        ((ClaChange *) members->pdata[i])->group = cla_ratio_mean(&sum);
}

static void group_transfers(ClaComparison *comparison, const GPtrArray *figures)
{
    for (guint i = 0; i < figures->len; i++) {
        const ClaChange *change = figures->pdata[i];

        if (change->group.value == 0 && cla_ratio_is_transfer(change->after))
            group_sizes(comparison, figures, change->after);
    }
}

static void sum_up(ClaComparison *comparison)
{
    const GPtrArray *contexts = comparison->run->system->contexts;
    g_autoptr(GHashTable) figures =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < contexts->len; i++)
        g_hash_table_insert(figures, contexts->pdata[i], g_ptr_array_new());
    for (guint i = 0; i < comparison->changes->len; i++) {
        ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        if (change->ratio.value > 0 && change->before->context && change->after->context)
            g_ptr_array_add(g_hash_table_lookup(figures, change->after->context), change);
    }
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        const GPtrArray *own = g_hash_table_lookup(figures, context);

        sum_up_context(comparison, context, own, find_drift(context, contexts, figures));
        group_transfers(comparison, own);
    }
    for (guint i = 0; i < comparison->changes->len; i++)
        comparison->counts[g_array_index(comparison->changes, ClaChange, i).kind]++;
    g_array_sort(comparison->changes, compare_kinds);
}

static void note(ClaComparison *comparison, const ClaContext *context, const char *what,
                 const char *label, const char *before, const char *after)
{
    if (!g_str_equal(before, after))
        g_array_append_vals(
            comparison->differences,
            &(ClaDifference){context, what, label, g_strdup(before), g_strdup(after)}, 1);
}

static char *list_environment(const ClaRun *run, const ClaContext *context)
{
    const ClaSdk *sdk = cla_system_sdk(run->system, context->sdk);

    return sdk ? g_strjoinv(" ", sdk->environment) : g_strdup("");
}

static void note_context(ClaComparison *comparison, const ClaContext *before,
                         const ClaContext *after)
{
    g_autofree char *old_environment = list_environment(comparison->baseline, before);
    g_autofree char *new_environment = list_environment(comparison->run, after);

    note(comparison, after, "context", _("context"), before->id, after->id);
    note(comparison, after, "driver", _("driver"), before->driver, after->driver);
    if (g_str_equal(before->driver, after->driver))
        note(comparison, after, "platform_version", _("platform version"), before->platform_version,
             after->platform_version);
    if (!cla_overlay_is_same_model(before, after))
        note(comparison, after, "hardware_name", _("hardware"), before->hardware_name,
             after->hardware_name);
    note(comparison, after, "environment", _("environment"), old_environment, new_environment);
}

static void note_run(ClaComparison *comparison, const ClaRun *before, const ClaRun *after)
{
    g_autofree char *old_cores =
        g_strdup_printf("%" G_GINT64_FORMAT, cla_remote_first_host(before)->cores);
    g_autofree char *new_cores =
        g_strdup_printf("%" G_GINT64_FORMAT, cla_remote_first_host(after)->cores);
    g_autofree char *old_hosts = cla_overlay_name_hosts(before);
    g_autofree char *new_hosts = cla_overlay_name_hosts(after);

    note(comparison, NULL, "host", _("Host"), old_hosts, new_hosts);
    note(comparison, NULL, "cores", _("Cores"), old_cores, new_cores);
    note(comparison, NULL, "os", _("System"), cla_remote_first_host(before)->os,
         cla_remote_first_host(after)->os);
    note(comparison, NULL, "version", "Clarena", before->version, after->version);
    note(comparison, NULL, "build_options", _("Build options"), before->plan->build_options,
         after->plan->build_options);
    note(comparison, NULL, "profile", _("Profile"), before->plan->profile, after->plan->profile);
}

static void clear_difference(gpointer difference)
{
    g_free(((ClaDifference *) difference)->before);
    g_free(((ClaDifference *) difference)->after);
}

ClaComparison *cla_comparison_new(const ClaRun *baseline, const GPtrArray *before,
                                  const ClaRun *run, const GPtrArray *after, GHashTable *pairs)
{
    g_return_val_if_fail(baseline != NULL, NULL);

    ClaComparison comparison = {baseline,
                                run,
                                .changes = g_array_new(FALSE, FALSE, sizeof(ClaChange)),
                                .overalls = g_array_new(FALSE, FALSE, sizeof(ClaOverall)),
                                .machines = g_array_new(FALSE, FALSE, sizeof(ClaMachineChange)),
                                .differences = g_array_new(FALSE, FALSE, sizeof(ClaDifference)),
                                .paired = g_ptr_array_new(),
                                .lost = g_ptr_array_new()};
    g_autoptr(GHashTable) partners = pair_contexts(baseline->system, run->system, pairs);

    g_array_set_clear_func(comparison.differences, clear_difference);
    sort_contexts(&comparison, before, after, partners);
    add_changes(&comparison, before, after, partners);
    sum_up(&comparison);
    for (guint i = 0; i < run->system->contexts->len; i++) {
        const ClaContext *context = run->system->contexts->pdata[i];
        const ClaContext *partner = g_hash_table_lookup(partners, context);

        if (partner && cla_plan_has_context(run->plan, context) &&
            cla_plan_has_context(baseline->plan, partner))
            note_context(&comparison, partner, context);
    }
    note_run(&comparison, baseline, run);
    return g_memdup2(&comparison, sizeof comparison);
}

void cla_comparison_free(ClaComparison *comparison)
{
    g_array_unref(comparison->changes);
    g_array_unref(comparison->overalls);
    g_array_unref(comparison->machines);
    g_array_unref(comparison->differences);
    g_ptr_array_unref(comparison->paired);
    g_ptr_array_unref(comparison->lost);
    g_free(comparison);
}
