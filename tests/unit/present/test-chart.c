#include "analysis/fold.h"
#include "base/text.h"
#include "present/chart/axis.h"
#include "present/chart/curves.h"
#include "present/chart/function-map.h"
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/present/chart/axes", test_axes);
    g_test_add_func("/present/chart/curves", test_curves);
    g_test_add_func("/present/chart/function-map", test_function_map);
    return g_test_run();
}
