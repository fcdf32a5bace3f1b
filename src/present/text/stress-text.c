#include "present/text/stress-text.h"

#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

/* A clock that has fallen to this share has to do with a slow-down. */
#define FALLEN_CLOCK 0.97

/* A speed that is older than this, in seconds, is not that of now. */
#define STALE_SECONDS 5

/* Devices in the line of progress. */
#define MAX_NAMED 8

static void add_errors(GString *text, const ClaStressResult *result)
{
    const ClaPoint *first = result->series->first_wrong;
    const ClaPoint *whole = result->whole;
    g_autofree char *time = cla_text_duration(MAX(first->time - result->start, 0));

    if (first->temperature > 0)
        cla_text_add_sentence(text, _("It gave wrong results, first after %s and at %.0f °C."),
                              time, first->temperature);
    else
        cla_text_add_sentence(text, _("It gave wrong results, first after %s."), time);
    if (whole->bits != 0)
        cla_text_add_sentence(
            text,
            ngettext("%lld word was wrong, at byte %lld, in the bits 0x%08X.",
                     "%lld words were wrong, the first at byte %lld, in the bits 0x%08X.",
                     whole->errors),
            (long long) whole->errors, (long long) whole->offset, (guint32) whole->bits);
}

static void add_slowing(GString *text, const ClaStressResult *result)
{
    const ClaPoint *early = result->early;
    const ClaPoint *slow = result->slowest;
    g_autofree char *time = cla_text_duration(result->onset);
    gboolean fell = slow->clock < FALLEN_CLOCK * early->clock;

    cla_text_add_sentence(text, _("It slowed by %.0f%% after %s."),
                          100 * (1 - cla_point_rate(slow) / cla_point_rate(early)), time);

    gsize length = text->len;
    if (fell && slow->clock > 0)
        cla_text_add_sentence(text, _("Its clock fell from %.0f to %.0f MHz."), early->clock,
                              slow->clock);
    /* A limit that held all along explains no change, unless the clock bears it out. */
    cla_limits_explain(text, slow->limits & ~CLA_LIMIT_BRAKE & (fell ? ~0U : ~early->limits),
                       slow->temperature, slow->power);
    /* These have sentences of their own. */
    if (text->len == length && !(slow->limits & (CLA_LIMIT_BRAKE | CLA_LIMIT_OTHERS)) &&
        !(result->lacks & CLA_LACK_PROCESSOR))
        cla_text_add_sentence(
            text, "%s", cla_readings_admit_no_cause(slow->temperature, slow->clock, slow->power));
}

static void add_counted(GString *text, const ClaStressResult *result)
{
    const ClaCounters *counters = result->whole->counters;
    g_autofree char *risen = cla_counters_list_risen(counters, TRUE);
    g_autofree char *time =
        cla_text_duration(MAX(result->series->first_counted->time - result->start, 0));

    if (*risen)
        cla_text_add_sentence(text, _("The system counted %s; the first after %s."), risen, time);
    if (*risen && !result->faulty)
        cla_text_add_sentence(text, "%s", _("That can happen to sound hardware."));
    cla_counters_name_defects(text, counters);
}

/* "51.4 TFLOP/s in fp32 · 71 °C · 1980 MHz · 690 W" */
static char *describe_point(const ClaPoint *point, double rate, const char *unit,
                            ClaPrecision precision)
{
    g_autofree char *figure =
        rate > 0 ? cla_caption_quantity(rate, unit) : g_strconcat("… ", unit, NULL);
    GString *text = g_string_new(figure);

    if (precision)
        g_string_printf(text, _("%s in %s"), figure, cla_precision_names[precision]);
    if (point->temperature > 0)
        g_string_append_printf(text, " · %.0f °C", point->temperature);
    if (point->clock > 0)
        g_string_append_printf(text, " · %.0f MHz", point->clock);
    if (point->power > 0)
        g_string_append_printf(text, " · %.0f W", point->power);
    return g_string_free(text, FALSE);
}

static void add_load(GString *text, const ClaStressResult *result)
{
    const ClaPoint *load = result->load;
    long long checks = load->checks;
    double seconds = load->seconds + load->rest;
    g_autofree char *time = seconds < 1 ? cla_text_seconds(seconds) : cla_text_duration(seconds);
    g_autofree char *figures =
        describe_point(load, cla_point_rate(load), result->benchmark->unit, result->precision);
    g_autofree char *size = g_format_size((guint64) cla_stress_result_bytes(result));

    if (g_str_equal(result->benchmark->name, CLA_BENCHMARK_STRESS_MEMORY))
        cla_text_add_sentence(text,
                              ngettext("%lld pass over %s was checked in %s, at %s.",
                                       "%lld passes over %s were checked in %s, at %s.", checks),
                              checks, size, time, figures);
    else
        cla_text_add_sentence(text,
                              ngettext("%lld product was checked in %s, at %s.",
                                       "%lld products were checked in %s, at %s.", checks),
                              checks, time, figures);
}

/* What kept it from being a whole test at full load. */
static void add_gaps(GString *text, const ClaStressResult *result)
{
    const ClaPoint *load = result->load;
    g_autofree char *onset = cla_text_duration(result->stall_onset);
    g_autofree char *stall = cla_text_duration(result->stall);
    g_autofree char *standstill = cla_text_duration(result->whole->standstill);
    g_autofree char *done = cla_text_duration(load->seconds + load->rest);
    g_autofree char *planned = cla_text_duration(result->planned);

    if (load->checks == 0)
        cla_text_add_sentence(
            text, "%s",
            result->cut_short
                ? _("It never came under load.")
                : _("It has yet to come under load. Preparing that takes extra time."));
    else if (result->cut_short && g_str_equal(done, planned))
        cla_text_add_sentence(text, "%s", _("Its load ended a moment early."));
    else if (result->cut_short)
        cla_text_add_sentence(text, _("It was under load for only %s of %s."), done, planned);
    else if (result->interrupted)
        cla_text_add_sentence(text, "%s",
                              _("The test was interrupted, through no fault of the SDK."));
    if (result->stall > 0)
        cla_text_add_sentence(text, _("It stalled after %s, and lost %s."), onset, stall);
    if (result->whole->standstill > 1.5 * result->stall)
        cla_text_add_sentence(text, _("Its worker stood still for %s."), standstill);
    if (result->lacks & CLA_LACK_PROCESSOR)
        cla_text_add_sentence(text, _("Other programs took %.0f%% of the processor."),
                              100 * load->taken / load->seconds);
    if (result->lacks & CLA_LACK_DEVICE)
        cla_text_add_sentence(text, "%s", _("Other programs were at work on it."));
    if (result->lacks & CLA_LACK_WORK)
        cla_text_add_sentence(text, _("On average it had only %.0f%% of its own best speed."),
                              100 * cla_point_rate(load) / load->fastest);
    if (result->lacks & CLA_LACK_MEMORY)
        cla_text_add_sentence(text, "%s", _("Too little of its memory was free."));
}

static void add_blindness(GString *text, const ClaPoint *whole)
{
    g_autofree char *unwatched = cla_text_duration(whole->unwatched);
    g_autofree char *unread = cla_text_duration(whole->unread);

    if (whole->unwatched > 0)
        cla_text_add_sentence(text, _("Clarena itself stood still for %s, and did not watch it."),
                              unwatched);
    if (whole->unread > 0)
        cla_text_add_sentence(
            text,
            _("Its sensors or counters stopped answering for %s, so they may have missed a fault."),
            unread);
}

char *cla_stress_result_describe(const ClaStressResult *result)
{
    const ClaPoint *whole = result->whole;
    GString *text = g_string_new(NULL);

    if (whole->errors > 0)
        add_errors(text, result);
    if (whole->limits & CLA_LIMIT_CRITICAL)
        cla_text_add_sentence(text, _("It was stopped at a critical temperature, %.0f °C."),
                              whole->temperature);
    if (whole->failures > 0)
        cla_text_add_sentence(text,
                              ngettext("The SDK crashed, hung or failed %lld time.",
                                       "The SDK crashed, hung or failed %lld times.",
                                       whole->failures),
                              (long long) whole->failures);
    add_counted(text, result);
    add_gaps(text, result);
    add_blindness(text, whole);
    if (result->slowest)
        add_slowing(text, result);
    cla_limits_explain(text, whole->limits & CLA_LIMIT_BRAKE, whole->temperature, whole->power);
    if (result->outcome == CLA_OUTCOME_HELD)
        cla_text_add_sentence(text, "%s", _("It held."));
    if (result->load->checks > 0)
        add_load(text, result);
    return g_string_free(text, FALSE);
}

char *cla_stress_result_describe_counters(const ClaStressResult *result)
{
    GString *text = g_string_new(NULL);

    if (result->counters)
        cla_counters_name_quiet(text, result->counters);
    return g_string_free(text, FALSE);
}

static double find_recent_rate(const ClaSeries *series)
{
    double now = cla_series_point(series, series->points->len - 1)->time;

    for (guint i = series->points->len;
         i-- > 0 && cla_series_point(series, i)->time > now - STALE_SECONDS;)
        if (cla_point_rate(cla_series_point(series, i)) > 0)
            return cla_point_rate(cla_series_point(series, i));
    return 0;
}

static void clear_read_out(gpointer data)
{
    g_free(((ClaReadOut *) data)->title);
    g_free(((ClaReadOut *) data)->value);
}

static void add_reading(GArray *read_outs, const char *title, double value, const char *unit)
{
    if (value > 0)
        g_array_append_vals(
            read_outs,
            &(ClaReadOut){g_strdup(title), g_strdup_printf("%.0f %s", value, unit), FALSE}, 1);
}

static char *name_speed(const ClaStressResult *result)
{
    if (g_str_equal(result->benchmark->name, CLA_BENCHMARK_STRESS_MEMORY))
        return g_strdup(_("Memory bandwidth"));
    return result->precision
               ? g_strdup_printf(_("Arithmetic in %s"), cla_precision_names[result->precision])
               : g_strdup(_("Arithmetic"));
}

static void add_speed(GArray *read_outs, const ClaStressResult *result, double rate)
{
    ClaReadOut speed = {
        name_speed(result),
        rate > 0 ? cla_caption_quantity(rate, result->benchmark->unit) : g_strdup("–"), FALSE};

    g_array_append_val(read_outs, speed);
}

GArray *cla_stress_list_read_outs(const GPtrArray *all, const ClaContext *context, gboolean going)
{
    GArray *read_outs = g_array_new(FALSE, FALSE, sizeof(ClaReadOut));
    const ClaStressResult *first = NULL;
    const ClaStressResult *last = NULL;
    double temperature = 0;
    double now = 0;
    gint64 faults = 0;
    gboolean failed = FALSE;

    g_array_set_clear_func(read_outs, clear_read_out);
    for (guint i = 0; i < all->len; i++) {
        const ClaStressResult *result = all->pdata[i];

        now = fmax(now, result->whole->time);
        if (result->context != context || result->series->points->len == 0)
            continue;
        first = first ? first : result;
        last = result;
        temperature = fmax(temperature, result->whole->temperature);
        faults += result->whole->errors + result->whole->failures;
        failed |= result->whole->failures > 0;
    }
    if (!first)
        return read_outs;
    /* The SDKs of one device take turns. */
    going = going && last->whole->time > now - STALE_SECONDS;

    const ClaStressResult *shown = going ? last : first;
    const ClaSeries *series = shown->series;
    const ClaPoint *point = going ? cla_series_point(series, series->points->len - 1) : shown->load;
    ClaReadOut errors = {g_strdup(failed ? _("Failures and wrong results") : _("Wrong results")),
                         g_strdup_printf("%" G_GINT64_FORMAT, faults), faults > 0};

    add_speed(read_outs, shown, going ? find_recent_rate(series) : cla_point_rate(point));
    add_reading(read_outs, going ? _("Temperature") : _("Highest temperature"),
                going ? point->temperature : temperature, "°C");
    add_reading(read_outs, _("Clock"), point->clock, "MHz");
    add_reading(read_outs, _("Power"), point->power, "W");
    g_array_append_val(read_outs, errors);
    return read_outs;
}

char *cla_stress_describe_now(const ClaRun *run)
{
    GString *text = g_string_new(NULL);
    double now = 0;
    double faults = 0;

    for (guint i = 0; i < run->series->len; i++) {
        const ClaSeries *series = run->series->pdata[i];
        g_autoptr(ClaPoint) whole = cla_series_sum(series, 0, series->points->len);

        now = MAX(now, whole->time);
        faults += (double) whole->errors + (double) whole->failures;
    }
    g_string_printf(text, ngettext("%.0f error", "%.0f errors", faults == 1 ? 1 : 2), faults);
    for (guint i = 0, named = 0; i < run->series->len && named < MAX_NAMED; i++) {
        const ClaSeries *series = run->series->pdata[i];
        const ClaPoint *last = cla_series_point(series, series->points->len - 1);
        g_autofree char *figures = describe_point(
            last, find_recent_rate(series),
            cla_system_benchmark(run->system, last->benchmark)->unit, last->precision);

        /* The seconds of other hosts begin at other moments. */
        if (last->time <= now - (run->system->remotes->len > 0 ? STALE_SECONDS : 0.5))
            continue;
        g_string_append_printf(text, " | %s", figures);
        named++;
    }
    return g_string_free(text, FALSE);
}
