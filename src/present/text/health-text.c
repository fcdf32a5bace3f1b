#include "present/text/health-text.h"

#include "analysis/expected-link.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define MOST_SHORTFALLS 4

char *cla_health_percentage(double share)
{
    double percent = 100 * share;

    if (percent >= 1)
        return g_strdup_printf("%.0f", percent);
    return g_strdup_printf("%s%.1f", percent < 0.1 ? "<" : "", MAX(percent, 0.1));
}

static gboolean is_of_link(const ClaHealthCheck *check)
{
    return g_str_equal(check->row->benchmark->name, CLA_BENCHMARK_LINK);
}

static const char *admit_no_cause(const ClaHealthCheck *check)
{
    const ClaReadings *readings = check->row->readings;

    if (is_of_link(check) && cla_pcie_rate(readings->link) >= check->expected)
        return _(
            "The link itself has its full speed and width, so the host or the SDK holds it back.");
    return cla_readings_admit_no_cause(readings->temperature, readings->clock, readings->power);
}

char *cla_health_check_summarise(const ClaHealthCheck *check)
{
    const ClaRow *row = check->row;
    g_autofree char *measured = cla_caption_quantity(row->value, row->benchmark->unit);
    g_autofree char *expected = cla_caption_quantity(check->expected, row->benchmark->unit);
    g_autofree char *percentage = cla_health_percentage(check->share);
    GString *text = g_string_new(NULL);

    if (!cla_row_is_timed(row)) {
        cla_text_add_sentence(text, _("%s was not measured: %s."), _(check->title),
                              cla_status_label(row->status));
        return g_string_free(text, FALSE);
    }
    if (check->share == 0)
        cla_text_add_sentence(text, _("%s reaches %s; what it should reach is unknown. %s"),
                              _(check->title), measured, check->basis);
    else
        cla_text_add_sentence(text,
                              check->verdict == CLA_HEALTH_LOW
                                  ? _("%s reaches only %s%% of what it should: %s of %s.")
                                  : _("%s reaches %s%% of what it should: %s of %s."),
                              _(check->title), percentage, measured, expected);
    if (check->verdict == CLA_HEALTH_LOW)
        cla_text_add_sentence(text, "%s", *check->cause ? check->cause : admit_no_cause(check));
    if (*check->doubt)
        cla_text_add_sentence(text, _("That gives no verdict. %s"), check->doubt);
    if (*check->note)
        cla_text_add_sentence(text, "%s", check->note);
    return g_string_free(text, FALSE);
}

char *cla_health_check_describe_basis(const ClaHealthCheck *check)
{
    double scale = 1;
    g_autofree char *unit =
        cla_caption_scale_unit(check->expected, check->row->benchmark->unit, &scale);
    g_autofree char *expected = cla_text_figure(check->expected / scale);
    GString *text = g_string_new(NULL);

    if (!cla_row_is_timed(check->row))
        return g_string_free(text, FALSE);
    if (check->share > 0)
        cla_text_add_sentence(text, "%s: %s %s. %s", _(check->title), expected, unit, check->basis);
    else
        cla_text_add_sentence(text, _("%s: unknown. %s"), _(check->title), check->basis);

    g_autofree char *fastest = cla_text_figure(cla_fastest_rate(check->row) / scale);
    if (check->share > 0 && is_of_link(check))
        cla_text_add_sentence(
            text, _("The fastest transfers, by which it is judged, reached %s %s."), fastest, unit);
    return g_string_free(text, FALSE);
}

char *cla_health_explain_shortfalls(const GPtrArray *all, const GPtrArray *rows)
{
    g_auto(GStrv) lines = g_new0(char *, 1);
    g_auto(GStrv) bases = g_new0(char *, 1);

    for (guint i = 0; i < all->len && g_strv_length(lines) < MOST_SHORTFALLS; i++) {
        const ClaHealth *health = all->pdata[i];

        for (guint j = 0; j < health->checks->len; j++) {
            const ClaHealthCheck *check = &g_array_index(health->checks, ClaHealthCheck, j);

            if (check->verdict != CLA_HEALTH_LOW ||
                !g_ptr_array_find((GPtrArray *) rows, check->row, NULL))
                continue;

            g_autofree char *summary = cla_health_check_summarise(check);
            g_autofree char *line = g_strjoin(": ", health->context->label, summary, NULL);
            g_autofree char *basis = cla_health_check_describe_basis(check);

            cla_text_append(&lines, line);
            cla_text_append_once(&bases, basis);
        }
    }
    for (char **basis = bases; *basis; basis++)
        cla_text_append(&lines, *basis);
    return g_strjoinv("\n", lines);
}

char *cla_health_summarise_counters(const ClaHealth *health)
{
    const ClaReadings *readings = g_array_index(health->checks, ClaHealthCheck, 0).row->readings;
    GString *text = g_string_new(NULL);

    cla_counters_explain(text, health->counters);
    if (text->len > 0 && !health->faulty)
        cla_text_add_sentence(text, "%s", _("That can happen to sound hardware."));
    if (readings->earlier_corrected > 0)
        cla_text_add_sentence(text, _("Memory errors that were corrected before this run: %.0f."),
                              readings->earlier_corrected);
    if (readings->earlier_remapped > 0)
        cla_text_add_sentence(text, _("Rows of memory that were remapped before this run: %.0f."),
                              readings->earlier_remapped);
    return g_string_free(text, FALSE);
}

char *cla_health_describe_counters(const ClaHealth *health)
{
    g_autofree char *summary = cla_health_summarise_counters(health);
    GString *text = g_string_new(summary);

    cla_counters_name_quiet(text, health->counters);
    return g_string_free(text, FALSE);
}
