#include "export/picture.h"

#include "base/error.h"
#include "base/text.h"
#include "export/file.h"
#include "present/document/outline.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MARGIN 20
#define SPACING 12
#define SHEET_WIDTH (CLA_CHART_PAGE_WIDTH + 2 * MARGIN)
#define PIXELS_PER_UNIT 2
#define MAX_PIXELS 32000

/* A4, in points. */
#define PAGE_WIDTH 595.0
#define PAGE_HEIGHT 842.0
#define PAGE_MARGIN 36.0
#define PAGE_SCALE ((PAGE_WIDTH - 2 * PAGE_MARGIN) / CLA_CHART_PAGE_WIDTH)

gboolean cla_picture_find_format(const char *path, ClaPictureFormat *format, GError **error)
{
    g_return_val_if_fail(path != NULL && format != NULL, FALSE);

    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    int index = cla_name_lookup((const char *[]){".png", ".svg", ".pdf", NULL}, extension);

    *format = MAX(index, 0);
    return index >= 0 ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("A chart’s name must end in .png, .svg or .pdf, and “%s” does not"), path);
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(file, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void draw_sheet(cairo_t *cr, const ClaPanel *panels, guint count)
{
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_translate(cr, MARGIN, MARGIN);
    for (guint i = 0; i < count; i++)
        cairo_translate(cr, 0, cla_panel_draw(&panels[i], cr) + SPACING);
}

/* A panel that is taller than a page gets a taller page. */
static void draw_pages(cairo_t *cr, const ClaPanel *panels, guint count)
{
    double y = PAGE_MARGIN;

    cairo_pdf_surface_set_metadata(cairo_get_target(cr), CAIRO_PDF_METADATA_TITLE, "Clarena");
    for (guint i = 0; i < count; i++) {
        double height = cla_panel_height(&panels[i]) * PAGE_SCALE;

        if (i > 0 && y + height > PAGE_HEIGHT - PAGE_MARGIN) {
            cairo_show_page(cr);
            cairo_pdf_surface_set_size(cairo_get_target(cr), PAGE_WIDTH,
                                       MAX(PAGE_HEIGHT, height + 2 * PAGE_MARGIN));
            y = PAGE_MARGIN;
        }
        cairo_identity_matrix(cr);
        cairo_translate(cr, PAGE_MARGIN, y);
        cairo_scale(cr, PAGE_SCALE, PAGE_SCALE);
        cla_panel_draw(&panels[i], cr);
        y += height + SPACING * PAGE_SCALE;
    }
}

static cairo_surface_t *create_surface(ClaPictureFormat format, double height, GByteArray *file)
{
    double scale = MIN(PIXELS_PER_UNIT, MAX_PIXELS / height);
    cairo_surface_t *surface = NULL;

    if (format == CLA_PICTURE_PDF)
        return cairo_pdf_surface_create_for_stream(append, file, PAGE_WIDTH, PAGE_HEIGHT);
    if (format == CLA_PICTURE_SVG) {
        surface = cairo_svg_surface_create_for_stream(append, file, SHEET_WIDTH, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    } else {
        surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int) (scale * SHEET_WIDTH),
                                             (int) (scale * height));
        cairo_surface_set_device_scale(surface, scale, scale);
    }
    return surface;
}

GBytes *cla_picture_render(const ClaPanel *panels, guint count, ClaPictureFormat format,
                           GError **error)
{
    g_return_val_if_fail(panels != NULL, NULL);

    g_autoptr(GByteArray) file = g_byte_array_new();
    double height = 2 * MARGIN - SPACING;

    for (guint i = 0; i < count && format != CLA_PICTURE_PDF; i++)
        height += cla_panel_height(&panels[i]) + SPACING;
    if (format == CLA_PICTURE_PNG && height > MAX_PIXELS) {
        cla_fail(error, CLA_ERROR_INPUT,
                 _("These charts are too many for one PNG. Choose fewer benchmarks, or PDF."));
        return NULL;
    }

    cairo_surface_t *surface = create_surface(format, ceil(height), file);
    cairo_t *cr = cairo_create(surface);

    (format == CLA_PICTURE_PDF ? draw_pages : draw_sheet)(cr, panels, count);

    cairo_status_t status = cairo_status(cr);

    cairo_destroy(cr);
    if (!status && format == CLA_PICTURE_PNG)
        status = cairo_surface_write_to_png_stream(surface, append, file);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (!status)
        return g_byte_array_free_to_bytes(g_steal_pointer(&file));
    cla_fail(error, CLA_ERROR_FAULT, _("Cannot draw the charts: %s"),
             cairo_status_to_string(status));
    return NULL;
}

static gboolean is_chart(const ClaBlock *block)
{
    for (guint i = 0; block->table && i < block->table->entries->len; i++)
        if (g_array_index(block->table->entries, ClaTableEntry, i).share > 0)
            return TRUE;
    return block->kind >= CLA_BLOCK_CARD;
}

static gboolean has_chart(const ClaDocument *document)
{
    for (guint i = 0; i < document->sections->len; i++) {
        const GArray *blocks = ((const ClaSection *) document->sections->pdata[i])->blocks;

        for (guint j = 0; j < blocks->len; j++)
            if (is_chart(&g_array_index(blocks, ClaBlock, j)))
                return TRUE;
    }
    return FALSE;
}

gboolean cla_picture_save(ClaAnalysis *analysis, gboolean in_detail, const char *path,
                          GError **error)
{
    g_return_val_if_fail(analysis != NULL && path != NULL, FALSE);

    ClaPictureFormat format = CLA_PICTURE_PNG;

    if (!cla_picture_find_format(path, &format, error))
        return FALSE;

    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_APPENDIX, NULL);
    if (!has_chart(document))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("Nothing was measured, or none of the chosen benchmarks, so there is "
                          "nothing to chart"));

    g_autoptr(GArray) panels = cla_chart_page_new(document, in_detail || format == CLA_PICTURE_PDF);
    g_autoptr(GBytes) file =
        cla_picture_render((ClaPanel *) panels->data, panels->len, format, error);

    return file && cla_export_save_bytes(path, file, error);
}

GBytes *cla_picture_render_card(ClaAnalysis *analysis, ClaPictureFormat format, GError **error)
{
    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_EVIDENCE, NULL);
    g_autoptr(GArray) panels = cla_chart_page_new_card(document);

    if (cla_document_can_be_posted(document))
        return cla_picture_render((ClaPanel *) panels->data, panels->len, format, error);
    cla_fail(error, CLA_ERROR_INPUT,
             _("A card shows a stress test, or a few measurements. Other runs can be exported as "
               "HTML or Markdown."));
    return NULL;
}

gboolean cla_picture_save_card(ClaAnalysis *analysis, const char *path, GError **error)
{
    ClaPictureFormat format = CLA_PICTURE_PNG;
    g_autoptr(GBytes) file = cla_picture_find_format(path, &format, error)
                                 ? cla_picture_render_card(analysis, format, error)
                                 : NULL;

    return file && cla_export_save_bytes(path, file, error);
}

/* A picture is for posting, so numbers take the place of the hosts' names. */
static ClaTrend *number_hosts(const ClaTrend *trend)
{
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func(cla_record_unref);
    g_auto(GStrv) hosts = g_new0(char *, 1);

    for (guint i = 0; i < trend->summaries->len; i++) {
        ClaRunSummary *summary = cla_record_share(trend->summaries->pdata[i]);

        cla_text_append_once(&hosts, summary->host);
        cla_text_take(
            &summary->host,
            g_strdup_printf(_("Host %d"),
                            cla_name_lookup((const char *const *) hosts, summary->host) + 1));
        g_ptr_array_add(summaries, summary);
    }
    return cla_trend_new(summaries, cla_trend_point(trend, 0)->figure->title);
}

GBytes *cla_picture_render_trend(const ClaTrend *trend, ClaPictureFormat format, GError **error)
{
    ClaTrend *nameless = number_hosts(trend);
    GBytes *file = cla_picture_render(&(ClaPanel){.kind = CLA_PANEL_TREND, .trend = nameless}, 1,
                                      format, error);

    cla_trend_free(nameless);
    return file;
}
