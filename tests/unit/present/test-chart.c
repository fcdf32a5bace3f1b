#include "analysis/fold.h"
#include "base/text.h"
#include "present/chart/axis.h"
#include "present/chart/curves.h"
#include "present/chart/function-map.h"
#include "present/chart/ratio-chart.h"
#include "present/chart/trend-chart.h"
#include "samples.h"

#include <math.h>

#define WIDTH 600
#define HEIGHT 220

static void test_axes(void)
{
    ClaAxis small = cla_axis_new(0.01, 0.043, FALSE, 6);
    g_autofree char *label = cla_axis_label(&small, small.count - 1);

    g_assert_cmpstr(label, ==, "0.05");
    for (int i = 0; i < 10000; i++) {
        double low = pow(10, g_test_rand_double_range(-6, 6));
        double high = low * pow(10, g_test_rand_double_range(0, 9));
        guint most = g_test_rand_int_range(3, 30);
        ClaAxis axis = cla_axis_new(low, high, i % 2, most);

        g_assert_cmpuint(axis.count, >=, 2);
        g_assert_cmpuint(axis.count, <=, MIN(most, CLA_AXIS_MAX_TICKS));
        g_assert_cmpfloat(axis.ticks[0], <=, low);
        g_assert_cmpfloat(axis.ticks[axis.count - 1], >=, high);
    }
}

/* Twelve contexts with long names; every third fails, at the largest size. */
static ClaRun *make_crowded_run(void)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (int i = 0; i < 12; i++)
        g_string_append_printf(names, "%san SDK whose name goes on and on and on %c", i ? "," : "",
                               'a' + i);

    ClaRun *run = sample_run(names->str);
    for (guint i = 0; i < 12; i++) {
        const char *sdk = ((ClaContext *) run->system->contexts->pdata[i])->sdk;

        sample_attempt(run, sdk, 16, CLA_STATUS_OK, 1 + i);
        sample_attempt(run, sdk, 64, i % 3 ? CLA_STATUS_OK : CLA_STATUS_CRASHED, 20 + 9 * i);
    }
    return run;
}

static void test_curves(void)
{
    g_autoptr(ClaRun) run = make_crowded_run();
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) groups = cla_result_groups_new(rows);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 9");
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    ClaCanvas canvas = {cairo_create(surface), WIDTH, HEIGHT, FALSE, font, .system = run->system};
    char *hidden[] = {((ClaContext *) run->system->contexts->pdata[1])->id, NULL};
    g_autoptr(GArray) hits = cla_curves_draw(&canvas, groups->pdata[0], FALSE, hidden);

    g_assert_cmpuint(hits->len, ==, 12 + 2 * 11);
    for (guint i = 0; i < hits->len; i++) {
        const ClaHitArea *hit = &g_array_index(hits, ClaHitArea, i);
        cairo_rectangle_t area = hit->area;

        g_assert_true(area.x >= 0 && area.x + area.width <= WIDTH);
        g_assert_true(area.y >= 0 && area.y + area.height <= HEIGHT);
        g_assert_true(cla_hit_areas_find(hits, area.x + area.width / 2, area.y + area.height / 2) ==
                      hit);
    }
    g_assert_cmpint(cairo_status(canvas.cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
}

static void test_function_map(void)
{
    g_autoptr(ClaRun) run = sample_run("a,b");
    ClaBenchmarkInfo *maths = run->system->benchmarks->pdata[0];

    cla_text_set(&maths->name, "builtin.maths");
    for (int i = 0; i < 2 * 40; i++) {
        ClaJob *job =
            sample_attempt(run, i % 2 ? "b" : "a", 0, i == 7 ? CLA_STATUS_WRONG : CLA_STATUS_OK, 1)
                ->job;

        cla_text_set(&job->benchmark, maths->name);
        cla_text_take(&job->case_name, g_strdup_printf("function_%d", i / 2));
    }

    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GArray) hits = cla_hit_areas_new();
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 9");
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    ClaCanvas canvas = {cairo_create(surface), 330, 1, FALSE, font, .system = run->system};
    double height = cla_function_map_draw(&canvas, rows, (char *[]){NULL}, hits);

    /* The legend, the functions, and the one cross. */
    g_assert_cmpuint(hits->len, ==, 2 + 40 + 1);
    for (guint i = 2; i < hits->len; i++) {
        const ClaHitArea *hit = &g_array_index(hits, ClaHitArea, i);

        g_assert_cmpfloat(hit->area.x + hit->area.width, <=, canvas.width);
        g_assert_cmpfloat(hit->area.y + hit->area.height, <=, height);
        g_assert_cmpint(hit->row->status == CLA_STATUS_WRONG, ==,
                        g_str_equal(hit->row->attempt->job->case_name, "function_3"));
    }
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
}

static void add_summary(GPtrArray *summaries, const char *label, const char *driver, double value)
{
    ClaRunSummary *summary = cla_run_summary_new();
    ClaFigure *figure = cla_figure_new();

    cla_text_set(&figure->context->label, label);
    cla_text_set(&figure->context->driver, driver);
    figure->value = value;
    g_ptr_array_add(summary->figures, figure);
    g_ptr_array_add(summaries, summary);
}

static void test_trend(void)
{
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func(cla_record_unref);

    add_summary(summaries, "old label", "1", 10);
    add_summary(summaries, "new label", "1", 30);
    add_summary(summaries, "new label", "2", 10000);

    ClaTrend *trend = cla_trend_new(summaries, "");
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 9");
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    ClaCanvas canvas = {cairo_create(surface), WIDTH, HEIGHT, FALSE, font, .system = trend->system};
    g_autoptr(GArray) hits = cla_trend_chart_draw(&canvas, trend, (char *[]){NULL});
    const ClaHitArea *points = &g_array_index(hits, ClaHitArea, 1);

    ASSERT_TEXT(cla_trend_describe_change(cla_trend_point(trend, 1)), "");
    ASSERT_TEXT(cla_trend_describe_change(cla_trend_point(trend, 2)), "1 → 2");
    /* The small figures stay apart beside the large one. */
    g_assert_cmpfloat(points[0].area.y - points[1].area.y, >, HEIGHT / 20.0);
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
    cla_trend_free(trend);
}

/* Draws a run at @speed against one at 1. */
static gboolean has_green(double speed)
{
    g_autoptr(ClaRun) baseline = sample_run("a");
    g_autoptr(ClaRun) run = sample_run("a");

    for (int round = 0; round < 5; round++) {
        sample_attempt(baseline, "a", 16, CLA_STATUS_OK, 1);
        sample_attempt(run, "a", 16, CLA_STATUS_OK, speed);
    }

    g_autoptr(GPtrArray) before = cla_rows_fold(baseline);
    g_autoptr(GPtrArray) after = cla_rows_fold(run);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(baseline, before, run, after, NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 9");
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    ClaCanvas canvas = {cairo_create(surface), WIDTH, HEIGHT, FALSE, font, .system = run->system};
    const guint32 *pixels = (const void *) cairo_image_surface_get_data(surface);
    guint green = 0;

    g_array_unref(cla_ratio_chart_draw(&canvas, comparison, TRUE));
    cairo_surface_flush(surface);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        green += (pixels[i] >> 8 & 0xFF) > MAX(pixels[i] >> 16 & 0xFF, pixels[i] & 0xFF) + 20;
    cairo_destroy(canvas.cr);
    cairo_surface_destroy(surface);
    /* A context's marker may be green too. */
    return green > 300;
}

static void test_a_slow_down_is_not_green(void)
{
    g_assert_true(has_green(2));
    g_assert_false(has_green(0.5));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/present/chart/axes", test_axes);
    g_test_add_func("/present/chart/curves", test_curves);
    g_test_add_func("/present/chart/function-map", test_function_map);
    g_test_add_func("/present/chart/trend", test_trend);
    g_test_add_func("/present/chart/a-slow-down-is-not-green", test_a_slow_down_is_not_green);
    return g_test_run();
}
