#include "analysis/causes.h"

#include "analysis/fingerprint.h"

#include <string.h>

#define MAX_NAMED_JOBS 8

/* The experiments of a diagnosis that mean the same for every job, as its log names them. */
static const char *const experiments[] = {"unchanged, alone", "with the optimiser off",
                                          "with no cached binaries"};

/* A bit for each of those. */
typedef struct {
    guint passes; /* every time */
    guint fails;  /* likewise */
} Evidence;

typedef struct {
    Evidence evidence;
    GHashTable *subjects; /* of its diagnosed rows */
    const ClaRow *row;
    ClaCause *cause; /* NULL until it has its place in the result */
} Group;

static void free_group(gpointer data)
{
    g_hash_table_unref(((Group *) data)->subjects);
    g_free(data);
}

static void free_cause(gpointer data)
{
    g_ptr_array_unref(((ClaCause *) data)->others);
    g_free(data);
}

static Evidence read_evidence(const ClaRow *row)
{
    g_auto(GStrv) lines = g_strsplit(row->diagnosis ? row->diagnosis->log : "", "\n", -1);
    Evidence seen = {0};

    for (char **line = lines; *line; line++) {
        for (guint i = 0; i < G_N_ELEMENTS(experiments); i++) {
            if (!g_str_has_prefix(*line, experiments[i]))
                continue;
            if (g_str_has_suffix(*line, ": ok"))
                seen.passes |= 1U << i;
            else if (g_str_has_suffix(*line, cla_status_names[row->status]))
                seen.fails |= 1U << i;
        }
    }
    return (Evidence){seen.passes & ~seen.fails, seen.fails & ~seen.passes};
}

/* A function's roundings share their code, and so do the conversions. */
static char *name_function(const ClaAttempt *attempt)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?<=^convert_)[a-z]+|_rt[ezpn]$|_explicit$",
                                               attempt->job->case_name, 0, 0);
    g_autofree char *stem = g_strjoinv("", parts);

    return g_strdup_printf("%s\n%d", stem, attempt->fault_rank);
}

/* The code that @row ran, at whatever size and precision. A probe's cases try different things. */
static char *name_subject(const ClaRow *row)
{
    if (cla_row_is_of_function(row))
        return name_function(row->attempt);

    const ClaJob *job = row->attempt->job;
    const ClaCall *kernel = cla_calls_find_last(row->attempt->calls, CLA_CALL_KERNEL);
    gboolean is_probe = !job->kernel_file && !(row->benchmark && *row->benchmark->unit);
    gboolean unbuilt = job->kernel_file && row->attempt->stage == CLA_STAGE_BUILD;
    const char *part = kernel && !is_probe ? kernel->text : job->case_name;

    return g_strdup_printf("%s\n%" G_GINT64_FORMAT "\n%s", job->benchmark, job->kernel_file,
                           unbuilt ? "" : part);
}

/* The groups that have @row's context and fingerprint, which @by_key holds. */
static GPtrArray *find_twins(GHashTable *by_key, const ClaRow *row, const char *subject)
{
    gboolean is_telling = FALSE;
    g_autofree char *fingerprint = cla_fingerprint_of(row->attempt, &is_telling);
    g_autofree char *key =
        g_strjoin("\n", row->attempt->context, fingerprint, is_telling ? "" : subject, NULL);
    GPtrArray *twins = g_hash_table_lookup(by_key, key);

    if (!twins) {
        twins = g_ptr_array_new_with_free_func(free_group);
        g_hash_table_insert(by_key, g_steal_pointer(&key), twins);
    }
    return twins;
}

/* Of the groups that @evidence do not contradict, the one with @subject, or else the first. */
static Group *choose_group(const GPtrArray *twins, Evidence evidence, const char *subject)
{
    Group *chosen = NULL;

    for (guint i = twins->len; i-- > 0;) {
        Group *group = twins->pdata[i];

        if ((group->evidence.passes & evidence.fails) || (group->evidence.fails & evidence.passes))
            continue;
        if (g_hash_table_contains(group->subjects, subject))
            return group;
        chosen = group;
    }
    return chosen;
}

static Group *join_group(GHashTable *by_key, const ClaRow *row)
{
    g_autofree char *subject = name_subject(row);
    GPtrArray *twins = find_twins(by_key, row, subject);
    Evidence evidence = read_evidence(row);
    Group *group = choose_group(twins, evidence, subject);

    if (!group) {
        group = g_new0(Group, 1);
        group->subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        group->row = row;
        g_ptr_array_add(twins, group);
    }
    group->evidence.passes |= evidence.passes;
    group->evidence.fails |= evidence.fails;
    if (row->diagnosis)
        g_hash_table_add(group->subjects, g_steal_pointer(&subject));
    return group;
}

static void add_to_cause(GPtrArray *causes, Group *group, const ClaRow *row)
{
    if (!group->cause) {
        group->cause = g_memdup2(&(ClaCause){group->row, g_ptr_array_new()}, sizeof(ClaCause));
        g_ptr_array_add(causes, group->cause);
    }
    if (row != group->row)
        g_ptr_array_add(group->cause->others, (gpointer) row);
}

GPtrArray *cla_causes_find(const GPtrArray *rows)
{
    g_return_val_if_fail(rows != NULL, NULL);

    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    g_autofree Group **groups = g_new0(Group *, rows->len);
    GPtrArray *causes = g_ptr_array_new_with_free_func(free_cause);

    /* The diagnosed rows settle the groups, and the others only join them. */
    for (int diagnosed = TRUE; diagnosed >= FALSE; diagnosed--) {
        for (guint i = 0; i < rows->len; i++) {
            const ClaRow *row = rows->pdata[i];

            if (cla_status_is_misbehaviour(row->status) && (row->diagnosis != NULL) == diagnosed)
                groups[i] = join_group(by_key, row);
        }
    }
    for (ClaFaultRank rank = CLA_FAULT_EVERYDAY; rank <= CLA_FAULT_ACCURACY; rank++)
        for (guint i = 0; i < rows->len; i++)
            if (groups[i] && groups[i]->row->attempt->fault_rank == rank)
                add_to_cause(causes, groups[i], rows->pdata[i]);
    return causes;
}

const ClaCause *cla_causes_look_up(const GPtrArray *causes, const ClaRow *row)
{
    g_return_val_if_fail(causes != NULL, NULL);

    for (guint i = 0; i < causes->len; i++) {
        const ClaCause *cause = causes->pdata[i];

        if (cause->row == row || g_ptr_array_find(cause->others, row, NULL))
            return cause;
    }
    return NULL;
}

/* The case of a user's test starts with its file's name, which says nothing if it was captured. */
static char *name_family(const ClaJob *job)
{
    if (!job->kernel_file || *job->label)
        return g_strdup(job->benchmark);
    return g_strdup_printf("%s %.*s", job->benchmark, (int) strcspn(job->case_name, "/"),
                           job->case_name);
}

static gboolean share_family(const ClaRow *a, const ClaRow *b)
{
    return g_str_equal(a->attempt->job->benchmark, b->attempt->job->benchmark) &&
           (a->attempt->job->kernel_file == b->attempt->job->kernel_file ||
            (*a->attempt->job->label && *b->attempt->job->label));
}

char *cla_cause_describe_others(const ClaCause *cause)
{
    g_return_val_if_fail(cause != NULL, NULL);

    const ClaRow *const *rows = (const ClaRow *const *) cause->others->pdata;
    guint count = cause->others->len;
    GString *text = g_string_new(NULL);

    for (guint first = 0, end = 1; first < count; first = end++) {
        while (count > MAX_NAMED_JOBS && end < count && share_family(rows[first], rows[end]))
            end++;

        g_autofree char *name = end - first > 1 ? name_family(rows[first]->attempt->job)
                                                : cla_row_describe(rows[first]);
        g_string_append_printf(text, "%s%s", first ? ", " : "", name);
        if (end - first > 1)
            g_string_append_printf(text, " (%u)", end - first);
    }
    return g_string_free(text, FALSE);
}
