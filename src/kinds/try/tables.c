#include "kinds/try/tables.h"

#include "base/text.h"
#include "model/spent.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARACTERS 40

/* The ClaSpent items of @row's attempt whose first is @on; or NULL. */
static const GPtrArray *find_spent(const ClaRun *run, const ClaRow *row, ClaSpentOn on)
{
    for (guint i = 0; i < run->attempts->len; i++) {
        const ClaAttempt *attempt = run->attempts->pdata[i];

        if (g_str_equal(attempt->context, row->attempt->context) && attempt->spent->len > 0 &&
            ((const ClaSpent *) attempt->spent->pdata[0])->on == on)
            return attempt->spent;
    }
    return NULL;
}

/* With NULL, of every name. */
static double sum(const GPtrArray *parts, ClaSpentOn on, const char *name)
{
    double seconds = 0;

    for (guint i = 0; parts && i < parts->len; i++) {
        const ClaSpent *part = parts->pdata[i];

        if (part->on == on && (!name || g_str_equal(part->name, name)))
            seconds += part->seconds;
    }
    return seconds;
}

static void add_seconds(ClaTable *table, double seconds)
{
    cla_table_take(table, CLA_STYLE_NUMBER, seconds > 0 ? cla_text_seconds(seconds) : g_strdup(""));
}

static void add_turns(ClaTable *table, const ClaRun *run, const ClaRow *row)
{
    gint64 launches = row->attempt->launches;

    cla_table_take(table, CLA_STYLE_PLAIN, cla_caption_subject(run->system, row));
    cla_table_add(table,
                  cla_row_is_amiss(row)     ? CLA_STYLE_ALARM
                  : cla_row_has_passed(row) ? CLA_STYLE_GOOD
                                            : CLA_STYLE_DIM,
                  cla_row_status_label(row, _("passed")));
    add_seconds(table, row->seconds);
    add_seconds(table, sum(find_spent(run, row, CLA_SPENT_FIRST_TURN), CLA_SPENT_FIRST_TURN, NULL));
    cla_table_take(table, CLA_STYLE_NUMBER, g_strdup_printf("%" G_GINT64_FORMAT, launches));
}

ClaTable *cla_table_of_turns(const ClaRun *run, const GPtrArray *rows, const ClaRow *own)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Result"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Time"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("First start"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Launches"));
    for (guint i = 0; i < rows->len; i++)
        add_turns(table, run, rows->pdata[i]);
    if (own) {
        cla_table_add(table, CLA_STYLE_PLAIN, _("Without OpenCL"));
        cla_table_add(table, CLA_STYLE_PLAIN, "");
        add_seconds(table, own->seconds);
        add_seconds(table, 0);
        add_seconds(table, 0);
    }
    return table;
}

static double sum_in_opencl(const GPtrArray *parts)
{
    return sum(parts, CLA_SPENT_BUILDING, NULL) + sum(parts, CLA_SPENT_TRANSFERS, NULL) +
           sum(parts, CLA_SPENT_KERNEL, NULL);
}

/* The calls of several threads may add up to more than the turn. */
static double sum_whole(const GPtrArray *parts)
{
    return MAX(MAX(sum(parts, CLA_SPENT_WHOLE, NULL), sum_in_opencl(parts)), G_MINDOUBLE);
}

static void add_share(ClaTable *table, const GPtrArray *parts, double seconds)
{
    g_autofree char *time = cla_text_seconds(seconds);
    double share = seconds / sum_whole(parts);
    char *text = seconds > 0 ? g_strdup_printf("%s %3.0f%%", time, 100 * share) : g_strdup("");

    cla_table_take(table, CLA_STYLE_NUMBER, text)->share = share;
}

static void add_line(ClaTable *table, const GPtrArray *columns, const char *title, ClaSpentOn on,
                     const char *name)
{
    cla_table_take(table, CLA_STYLE_PLAIN, cla_text_shorten(title, MAX_NAME_CHARACTERS));
    for (guint i = 0; i < columns->len; i++)
        add_share(table, columns->pdata[i], sum(columns->pdata[i], on, name));
}

static int compare_shares(gconstpointer pa, gconstpointer pb, gpointer shares)
{
    double a = *(double *) g_hash_table_lookup(shares, *(char *const *) pa);
    double b = *(double *) g_hash_table_lookup(shares, *(char *const *) pb);

    return (a < b) - (a > b);
}

/* Their names, by their largest share in any column. */
static GPtrArray *rank_kernels(const GPtrArray *columns)
{
    g_autoptr(GHashTable) shares = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < columns->len; i++) {
        const GPtrArray *parts = columns->pdata[i];
        double whole = sum_whole(parts);

        for (guint j = 0; j < parts->len; j++) {
            const ClaSpent *part = parts->pdata[j];

            if (part->on != CLA_SPENT_KERNEL)
                continue;
            if (!g_hash_table_contains(shares, part->name)) {
                g_hash_table_insert(shares, part->name, g_new0(double, 1));
                g_ptr_array_add(names, part->name);
            }

            double *share = g_hash_table_lookup(shares, part->name);
            *share = MAX(*share, part->seconds / whole);
        }
    }
    g_ptr_array_sort_with_data(names, compare_shares, shares);
    return names;
}

static void add_kernels(ClaTable *table, const GPtrArray *columns, guint most)
{
    g_autoptr(GPtrArray) names = rank_kernels(columns);
    guint shown = names->len > most ? most - 1 : names->len;

    for (guint i = 0; i < shown; i++) {
        g_autofree char *title = g_strdup_printf(_("Kernel %s"), (char *) names->pdata[i]);

        add_line(table, columns, title, CLA_SPENT_KERNEL, names->pdata[i]);
    }
    if (shown == names->len)
        return;
    cla_table_take(table, CLA_STYLE_PLAIN,
                   g_strdup_printf(_("Other kernels: %u"), names->len - shown));
    for (guint i = 0; i < columns->len; i++) {
        double seconds = 0;

        for (guint j = shown; j < names->len; j++)
            seconds += sum(columns->pdata[i], CLA_SPENT_KERNEL, names->pdata[j]);
        add_share(table, columns->pdata[i], seconds);
    }
}

ClaTable *cla_table_of_time_spent(const ClaRun *run, const GPtrArray *rows, guint most)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    ClaTable *table = cla_table_new();

    table->keys = 1;
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Where the time goes"));
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        const GPtrArray *parts = find_spent(run, row, CLA_SPENT_WHOLE);
        g_autofree char *name = cla_caption_subject(run->system, row);

        if (!parts || row->status != CLA_STATUS_OK)
            continue;
        cla_table_add_column(table, CLA_STYLE_NUMBER, name);
        g_ptr_array_add(columns, (gpointer) parts);
    }
    if (columns->len == 0)
        return table;
    add_line(table, columns, _("Building"), CLA_SPENT_BUILDING, NULL);
    add_line(table, columns, _("Transfers"), CLA_SPENT_TRANSFERS, NULL);
    add_kernels(table, columns, most);
    cla_table_add(table, CLA_STYLE_PLAIN, _("Everything else"));
    for (guint i = 0; i < columns->len; i++)
        add_share(table, columns->pdata[i],
                  sum_whole(columns->pdata[i]) - sum_in_opencl(columns->pdata[i]));
    cla_text_append(&table->notes,
                    _("Shares are of one more start, in which each command was waited for."));
    return table;
}

void cla_time_spent_add_json(JsonObject *object, const ClaAnalysis *analysis)
{
    const GPtrArray *attempts = analysis->run->attempts;
    JsonArray *all = json_array_new();

    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];

        for (guint j = 0; j < attempt->spent->len; j++) {
            JsonObject *part = cla_record_to_json(attempt->spent->pdata[j]);

            json_object_set_string_member(part, "context", attempt->context);
            json_array_add_object_element(all, part);
        }
    }
    json_object_set_array_member(object, "spent", all);
}
