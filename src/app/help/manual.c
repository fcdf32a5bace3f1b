#include "app/help/manual.h"

#include "app/widgets/widgets.h"

#include <md4c.h>

const char *const cla_manual_pages[] = {"window.md",
                                        "doctor.md",
                                        "choose-an-sdk.md",
                                        "check-a-card.md",
                                        "judge-an-update.md",
                                        "guard-a-driver.md",
                                        "report-a-crash.md",
                                        "try-a-program.md",
                                        "test-a-cluster.md",
                                        "glossary.md",
                                        "sdks.md",
                                        "health.md",
                                        "comparing.md",
                                        "compatibility.md",
                                        "built-in-functions.md",
                                        "hunt.md",
                                        "reports.md",
                                        "kernels.md",
                                        "outputs.md",
                                        "capture.md",
                                        "matrices.md",
                                        "benchmarks.md",
                                        "profiles.md",
                                        "gpus.md",
                                        "performance.md",
                                        "cli.md",
                                        "clusters.md",
                                        "files.md",
                                        "install.md",
                                        NULL};

typedef struct {
    GArray *blocks;
    GString *markup; /* these two are of the block that is being read */
    GString *plain;
    gboolean linked;
    guint images; /* that it is within */
    guint number; /* of the next item of a list; 0 for bullets */
    guint line;
    guint column;
    gboolean in_item;
} Reader;

static GBytes *look_up(const char *page)
{
    g_autofree char *path = g_strconcat(CLA_UI_RESOURCE("manual/"), page, NULL);

    return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

char *cla_manual_read_title(const char *page)
{
    g_autoptr(GBytes) bytes = look_up(page);
    const char *text = g_bytes_get_data(bytes, NULL);

    text += strspn(text, "# ");
    return g_strndup(text, strcspn(text, "\n"));
}

/* As code forges do it. */
static char *make_anchor(const char *heading)
{
    GString *anchor = g_string_new(NULL);

    for (; *heading; heading++)
        if (g_ascii_isalnum(*heading) || strchr("-_ ", *heading))
            g_string_append_c(anchor, *heading == ' ' ? '-' : g_ascii_tolower(*heading));
    return g_string_free(anchor, FALSE);
}

static void end_block(Reader *reader, ClaManualBlockKind kind)
{
    gboolean heads = kind == CLA_MANUAL_TITLE || kind == CLA_MANUAL_HEADING;

    if (reader->plain->len > 0 || kind >= CLA_MANUAL_COLUMN) {
        ClaManualBlock block = {kind, g_strchomp(g_strdup(reader->markup->str)),
                                heads ? make_anchor(reader->plain->str) : NULL, reader->line,
                                reader->column};

        g_array_append_val(reader->blocks, block);
        g_string_truncate(reader->markup, 0);
    }
    g_string_truncate(reader->plain, 0);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Reader *reader = data;

    end_block(reader, CLA_MANUAL_ITEM);
    if (type == MD_BLOCK_OL || type == MD_BLOCK_UL)
        reader->number = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *) detail)->start : 0;
    else if (type == MD_BLOCK_LI && reader->number > 0)
        g_string_printf(reader->markup, "%u. ", reader->number++);
    else if (type == MD_BLOCK_LI)
        g_string_assign(reader->markup, "• ");
    else if (type == MD_BLOCK_TABLE)
        reader->line = 0;
    reader->in_item |= type == MD_BLOCK_LI;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Reader *reader = data;

    if (type == MD_BLOCK_H) {
        end_block(reader, ((MD_BLOCK_H_DETAIL *) detail)->level == 1 ? CLA_MANUAL_TITLE
                                                                     : CLA_MANUAL_HEADING);
    } else if (type == MD_BLOCK_CODE) {
        end_block(reader, CLA_MANUAL_CODE);
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        end_block(reader, type == MD_BLOCK_TH ? CLA_MANUAL_COLUMN : CLA_MANUAL_CELL);
        reader->column++;
    } else if (type == MD_BLOCK_TR) {
        reader->line++;
        reader->column = 0;
    } else {
        end_block(reader, reader->in_item ? CLA_MANUAL_ITEM : CLA_MANUAL_PARAGRAPH);
    }
    reader->in_item &= type != MD_BLOCK_LI;
    return 0;
}

static const char *find_tag(MD_SPANTYPE type)
{
    if (type == MD_SPAN_CODE)
        return "tt";
    return type == MD_SPAN_STRONG ? "b" : "i";
}

static void begin_link(Reader *reader, const MD_ATTRIBUTE *target)
{
    g_autofree char *uri = g_strndup(target->text, target->size);
    g_autofree char *page = g_strndup(uri, strcspn(uri, "#"));
    g_autofree char *tag = g_markup_printf_escaped("<a href=\"%s\">", uri);

    reader->linked =
        !*page || g_strv_contains(cla_manual_pages, page) || g_str_has_prefix(uri, "https://");
    if (reader->linked)
        g_string_append(reader->markup, tag);
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    Reader *reader = data;

    if (type == MD_SPAN_IMG)
        reader->images++;
    else if (type == MD_SPAN_A)
        begin_link(reader, &((MD_SPAN_A_DETAIL *) detail)->href);
    else
        g_string_append_printf(reader->markup, "<%s>", find_tag(type));
    return 0;
}

static int leave_span(MD_SPANTYPE type, G_GNUC_UNUSED void *detail, void *data)
{
    Reader *reader = data;

    if (type == MD_SPAN_IMG)
        reader->images--;
    else if (type != MD_SPAN_A)
        g_string_append_printf(reader->markup, "</%s>", find_tag(type));
    else if (reader->linked)
        g_string_append(reader->markup, "</a>");
    return 0;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
    Reader *reader = data;
    g_autofree char *plain = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_strndup(text, size);
    g_autofree char *markup = g_markup_escape_text(plain, -1);

    if (reader->images == 0) {
        g_string_append(reader->plain, plain);
        g_string_append(reader->markup, markup);
    }
    return 0;
}

static void clear_block(gpointer block)
{
    g_free(((ClaManualBlock *) block)->markup);
    g_free(((ClaManualBlock *) block)->anchor);
}

GArray *cla_manual_read(const char *page)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = add_text};
    g_autoptr(GBytes) bytes = look_up(page);
    g_autoptr(GString) markup = g_string_new(NULL);
    g_autoptr(GString) plain = g_string_new(NULL);
    Reader reader = {g_array_new(FALSE, FALSE, sizeof(ClaManualBlock)), markup, .plain = plain};

    g_array_set_clear_func(reader.blocks, clear_block);
    md_parse(g_bytes_get_data(bytes, NULL), (MD_SIZE) g_bytes_get_size(bytes), &parser, &reader);
    return reader.blocks;
}
