#include "present/text/caption.h"

#include "analysis/cache-levels.h"
#include "analysis/metric.h"
#include "analysis/overlay.h"
#include "analysis/roofs.h"
#include "base/text.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAMED_RUNS 4

const char *cla_caption_roof(const ClaRow *row)
{
    return row->bandwidth > 0 ? _("of triad") : _("of peak");
}

/* What sets a roof is held against its hardware's design, and has no second percentage. */
char *cla_caption_share(const ClaRow *row)
{
    if (row->share <= 0 || cla_roof_is_set_by(row))
        return g_strdup("");
    return row->share < 0.005 ? g_strdup("<1%") : g_strdup_printf("%.0f%%", 100 * row->share);
}

char *cla_caption_scale_unit(double value, const char *unit, double *scale)
{
    gboolean tera = value >= 1000 && *unit == 'G';

    *scale = tera ? 1000 : 1;
    return g_strconcat(tera ? "T" : "", unit + tera, NULL);
}

char *cla_caption_quantity(double value, const char *unit)
{
    double scale = 1;
    g_autofree char *scaled = cla_caption_scale_unit(value, unit, &scale);

    return cla_text_quantity(value / scale, scaled);
}

char *cla_caption_title(const ClaResultGroup *group)
{
    const char *precision = cla_precision_names[group->precision];

    if (g_str_equal(group->benchmark->name, CLA_BENCHMARK_KERNEL))
        return g_strdup(group->case_name);
    return g_strconcat(cla_text_translate(group->benchmark->title), *group->case_name ? ", " : "",
                       group->case_name, *precision ? ", " : "", precision, NULL);
}

const char *cla_caption_variant(const ClaRow *row)
{
    const char *variant = cla_attempt_variant(row->attempt);

    if (!cla_row_is_timed(row) ||
        g_strv_contains((const char *[]){"", "cpu", "gpu", NULL}, variant))
        return NULL;
    return variant;
}

char *cla_caption_caches(const ClaResultGroup *group, const ClaContext *context)
{
    g_autoptr(GArray) levels = cla_cache_levels_find(group, context);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < levels->len; i++) {
        const ClaCacheLevel *level = &g_array_index(levels, ClaCacheLevel, i);
        g_autofree char *name = cla_cache_level_name(level);
        g_autofree char *size = cla_text_size(level->bytes);

        g_string_append_printf(text, "%s%s %s", i ? ", " : "", name, size);
    }
    return g_string_free(text, FALSE);
}

static void add_part(GString *text, const char *part)
{
    if (*part)
        g_string_append_printf(text, "%s%s", text->len ? " · " : "", part);
}

static char *list_sizes(const ClaResultGroup *group)
{
    g_auto(GStrv) sizes = g_new0(char *, 1);

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];
        g_autofree char *size = cla_text_size(ranking->size);

        if (ranking->size)
            cla_text_append_once(&sizes, size);
    }
    return g_strjoinv(", ", sizes);
}

char *cla_caption_unit(const ClaResultGroup *group)
{
    g_autofree char *list = list_sizes(group);

    return *list ? g_strdup_printf(_("%s at %s"), group->benchmark->unit, list)
                 : g_strdup(group->benchmark->unit);
}

char *cla_caption_headlines(const ClaResultGroup *group)
{
    g_autofree char *sizes = list_sizes(group);
    GString *text = g_string_new(NULL);
    const ClaRow *shared = NULL;
    gboolean close = FALSE;
    guint flags = 0;

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];

        close |= ranking->close;
        for (guint j = 0; j < ranking->rows->len; j++) {
            const ClaRow *row = ranking->rows->pdata[j];

            flags |= row->attempt->size == ranking->size ? row->flags : 0;
            shared = row->share > 0 && !cla_roof_is_set_by(row) ? row : shared;
        }
    }

    g_autofree char *share =
        shared ? g_strconcat("% ", cla_caption_roof(shared), NULL) : g_strdup("");
    g_autofree char *names = cla_flags_label(flags, " · ");

    if (*sizes)
        g_string_printf(text, _("At the size %s"), sizes);
    add_part(text, group->benchmark->per_second > 0 ? _("lower is better") : share);
    add_part(text, close ? cla_speed_change_label(CLA_SPEED_CLOSE) : "");
    add_part(text, names);
    return g_string_free(text, FALSE);
}

char *cla_caption_lead(const ClaSystem *system, const ClaResultGroup *group)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];

        if (!ranking->best)
            continue;

        ClaRatio ratio = cla_ratio_of(ranking->best, ranking->runner_up);
        g_autofree char *figure = cla_ratio_describe(ratio);
        g_autofree char *best = cla_system_name_context(system, ranking->best->context);
        gint64 reached = ranking->best->attempt->size;
        g_autofree char *size = cla_text_size(reached);
        const char *second = ranking->runner_up->context->label;
        g_autofree char *rival = reached == ranking->size
                                     ? g_strdup(second)
                                     : g_strdup_printf(_("%s at %s"), second, size);

        cla_text_add_sentence(text, _("%s against %s: %s, %s."), best, rival, figure,
                              cla_speed_change_label(ratio.change));
    }
    return g_string_free(text, FALSE);
}

char *cla_caption_figure(const ClaRanking *ranking, const ClaRow *row)
{
    if (!cla_row_is_timed(row))
        return g_strdup(cla_status_label(row->status));

    g_autofree char *figure = cla_text_figure(row->value);
    g_autofree char *size = cla_text_size(row->attempt->size);

    return row->attempt->size == ranking->size ? g_steal_pointer(&figure)
                                               : g_strdup_printf(_("%s at %s"), figure, size);
}

/* One in the benchmark's own unit would only repeat the figure. */
static void add_metrics(GString *text, const ClaRow *row)
{
    for (const ClaMetric *metric = cla_metrics; metric->name; metric++) {
        double value = metric->read(row);

        if (!metric->label || isnan(value) || g_str_equal(metric->unit, row->benchmark->unit))
            continue;

        g_autofree char *printed = metric->print(value);
        g_string_append_printf(text, "\n%s: %s", _(metric->label), printed);
    }
}

char *cla_caption_status(const ClaRow *row)
{
    return g_strdup_printf("%s: %s%s%s", cla_row_status_label(row, _("passed")),
                           cla_row_explain_status(row), *row->detail ? "\n" : "",
                           cla_text_translate(row->detail));
}

char *cla_caption_read_out(const ClaSystem *system, const ClaRow *row)
{
    g_autofree char *name = cla_system_name_context(system, row->context);
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *figure =
        cla_row_is_timed(row) ? cla_caption_quantity(row->value, row->benchmark->unit) : NULL;
    g_autofree char *seconds = cla_text_seconds(row->seconds);
    g_autofree char *share = cla_caption_share(row);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s · %s\n", name, job);
    if (!cla_row_is_timed(row)) {
        g_autofree char *meaning = cla_caption_status(row);

        g_string_append(text, meaning);
        return g_string_free(text, FALSE);
    }
    /* Such an interval reaches down to nothing. */
    if (cla_ratio_margin(row) >= 1)
        g_string_append_printf(text, _("%s, but too noisy to tell"), figure);
    else
        g_string_append_printf(text, "%s ±%.0f%%", figure, 100 * cla_ratio_margin(row));
    if (*share)
        g_string_append_printf(text, " · %s %s", share, cla_caption_roof(row));
    g_string_append_c(text, '\n');
    g_string_append_printf(
        text, ngettext("%s each, over %u round", "%s each, over %u rounds", row->rounds), seconds,
        row->rounds);
    add_metrics(text, row);
    if (cla_caption_variant(row))
        g_string_append_printf(text, "\n%s: %s", _("Kernels"), cla_caption_variant(row));
    for (guint bit = 0; cla_flag_names[bit]; bit++)
        if (row->flags & ~CLA_FLAG_CLOCK_MISMATCH & (1U << bit))
            g_string_append_printf(text, "\n%s", cla_flag_explanation(1U << bit));
    return g_string_free(text, FALSE);
}

char *cla_caption_speak(const ClaSystem *system, const ClaResultGroup *group)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];

        for (guint j = 0; j < ranking->rows->len; j++) {
            const ClaRow *row = ranking->rows->pdata[j];
            g_autofree char *name = cla_system_name_context(system, row->context);
            g_autofree char *figure = cla_caption_figure(ranking, row);
            g_autofree char *share = cla_caption_share(row);

            g_string_append_printf(text, "%s%s: %s", text->len ? "; " : "", name, figure);
            if (*share)
                g_string_append_printf(text, ", %s %s", share, cla_caption_roof(row));
        }
    }
    return g_string_free(text, FALSE);
}

char *cla_caption_comparison(const ClaAnalysis *analysis, guint index)
{
    g_autofree char *name = cla_overlay_name_run(analysis->runs, index + 1);
    g_autofree char *baseline = cla_overlay_name_run(analysis->runs, 0);

    return g_strdup_printf(_("%s, against %s"), name, baseline);
}

char *cla_caption_runs(const ClaAnalysis *analysis)
{
    const GPtrArray *runs = analysis->runs;
    g_auto(GStrv) names = g_new0(char *, 1);

    if (runs->len > MAX_NAMED_RUNS)
        return g_strdup_printf(_("Runs: %u · Hosts: %u"), runs->len, cla_overlay_count_hosts(runs));
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *name = cla_overlay_name_run(runs, i);

        cla_text_append(&names, name);
    }
    return g_strjoinv(" · ", names);
}

char *cla_caption_device(const ClaSystem *system, const ClaContext *context)
{
    g_autofree char *name = cla_system_name_context(system, context);

    if (g_str_has_suffix(name, context->hardware_name))
        return g_strdup_printf("%s (%s)", context->hardware_name, context->label);
    return g_strdup_printf("%s (%s)", context->hardware_name, name);
}

char *cla_caption_family(const char *family)
{
    static const char *const titles[] = {N_("Vector"),   N_("Dense"), N_("Sparse"),  N_("Memory"),
                                         N_("Transfer"), N_("Peak"),  N_("Latency"), N_("Kernel")};

    for (guint i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_ascii_strcasecmp(titles[i], family) == 0)
            return g_strdup(_(titles[i]));
    return g_strdup(family);
}

char *cla_caption_subject(const ClaSystem *system, const ClaRow *row)
{
    const char *host = cla_row_remote(row);
    g_autofree char *name =
        row->context ? cla_system_name_context(system, row->context) : g_strdup(cla_row_label(row));

    return *host && g_str_equal(name, cla_row_label(row))
               ? g_strdup_printf(_("%s on %s"), name, host)
               : g_steal_pointer(&name);
}

/* The hardware's name has its host already. */
static const char *find_place_in_host(const ClaContext *context)
{
    g_autofree char *host = g_strconcat(context->host, ":", NULL);

    return context->hardware + (g_str_has_prefix(context->hardware, host) ? strlen(host) : 0);
}

char *cla_caption_in_overview(const ClaOverview *overview, const ClaContext *context)
{
    guint namesakes = 0;

    if (overview->hardware)
        return g_strdup(context->label);
    for (guint i = 0; i < overview->scores->len; i++)
        namesakes += g_str_equal(cla_overview_score(overview, i)->context->hardware_name,
                                 context->hardware_name);
    return namesakes > 1
               ? g_strdup_printf("%s (%s)", context->hardware_name, find_place_in_host(context))
               : g_strdup(context->hardware_name);
}
