#include "cli/print/screen.h"

#include "cli/print/terminal-table.h"
#include "cli/print/terminal.h"

/* Of 40, with room for where the run is stored and for the prompt. */
#define SCREEN_LINES 37
#define INDENT 2

typedef struct {
    const ClaDocument *document;
    guint most;       /* of a section's items, and of a table's lines */
    gboolean *wanted; /* for each section that is optional */
    const char *hint; /* NULL if it has no need of one */
    /* The rest is of the printing in hand. */
    GString *text;
    GHashTable *said; /* notes and cures */
    gboolean cut;
} Screen;

static void add_finding(Screen *screen, const ClaFinding *finding)
{
    static const struct {
        const char *mark;
        ClaLook look;
    } marks[] = {[CLA_SEVERITY_GOOD] = {"✓ ", CLA_LOOK_GREEN},
                 [CLA_SEVERITY_NOTE] = {"· ", CLA_LOOK_PLAIN},
                 [CLA_SEVERITY_WARNING] = {"! ", CLA_LOOK_YELLOW},
                 [CLA_SEVERITY_PROBLEM] = {"✕ ", CLA_LOOK_RED}};
    gboolean starred = finding->advice && finding->severity == CLA_SEVERITY_NOTE;

    cla_terminal_add(screen->text, marks[finding->severity].look,
                     starred ? "★ " : marks[finding->severity].mark);
    cla_terminal_add_paragraph(screen->text, INDENT,
                               finding->advice ? CLA_LOOK_BOLD : CLA_LOOK_PLAIN, finding->text);
    if (finding->cure && g_hash_table_add(screen->said, g_strdup(finding->cure)))
        g_string_append_printf(screen->text, "%*s→ %s\n", INDENT, "", finding->cure);
}

static void add_table(Screen *screen, const ClaTable *whole, guint most)
{
    g_autoptr(ClaTable) table = cla_table_abridge(whole, most);

    screen->cut |= cla_table_count_lines(whole) - 1 > most || g_strv_length(whole->notes) > most;
    if (most == 0)
        return;
    cla_terminal_add_table(screen->text, table, 0);
    for (char **note = table->notes; *note; note++)
        if (g_hash_table_add(screen->said, g_strdup(*note)) ||
            !g_strv_contains((const char **) whole->notes, *note))
            cla_terminal_add_paragraph(screen->text, 0, CLA_LOOK_DIM, *note);
}

static void add_blocks(Screen *screen, const ClaSection *section, guint most)
{
    guint indent = *section->title ? INDENT : 0;
    guint items = 0;

    for (guint i = 0; i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->table) {
            add_table(screen, block->table, most);
        } else if (block->kind == CLA_BLOCK_CODE) {
            g_string_append_printf(screen->text, "\n%s", block->text);
        } else if (block->kind == CLA_BLOCK_ITEM && items++ < most) {
            g_string_append_printf(screen->text, "%*s", (int) indent, "");
            cla_terminal_add_paragraph(screen->text, indent + INDENT, CLA_LOOK_PLAIN, block->text);
        }
    }
    if (items <= most)
        return;
    screen->cut = TRUE;
    if (most > 0)
        g_string_append_printf(screen->text, "%*s… (%u)\n", (int) indent, "", items - most);
}

static void add_section(Screen *screen, const ClaSection *section, guint most, gboolean apart)
{
    gsize start = screen->text->len;

    g_string_append(screen->text, start > 0 && apart ? "\n" : "");
    if (*section->title)
        cla_terminal_add_paragraph(screen->text, 0, CLA_LOOK_BOLD, section->title);

    gsize head = screen->text->len;
    add_blocks(screen, section, most);
    for (guint i = 0; i < section->findings->len; i++)
        add_finding(screen, &g_array_index(section->findings, ClaFinding, i));
    if (screen->text->len == head)
        g_string_truncate(screen->text, start);
}

static gboolean is_optional(const ClaSection *section)
{
    return section->depth == CLA_DEPTH_DEVICES || section->depth >= CLA_DEPTH_RESULTS;
}

static void add_depth(Screen *screen, ClaDepth depth)
{
    const GPtrArray *sections = screen->document->sections;

    for (guint i = 0; i < sections->len; i++) {
        const ClaSection *section = sections->pdata[i];
        const ClaSection *before = i > 0 ? sections->pdata[i - 1] : NULL;

        if (section->depth != depth)
            continue;
        if (is_optional(section) && !screen->wanted[i]) {
            screen->cut = TRUE;
            continue;
        }
        /* Answers that have no title of their own go on from one another. */
        add_section(screen, section, is_optional(section) ? G_MAXUINT : screen->most,
                    depth != CLA_DEPTH_ANSWERS || *section->title || !before ||
                        before->depth != depth || *before->title);
    }
}

/* Returns whether it fits. */
static gboolean print(Screen *screen)
{
    static const ClaDepth before_answers[] = {CLA_DEPTH_NOTICE, CLA_DEPTH_DETAILS,
                                              CLA_DEPTH_RESULTS, CLA_DEPTH_DEVICES,
                                              CLA_DEPTH_EVIDENCE};

    g_string_truncate(screen->text, 0);
    g_hash_table_remove_all(screen->said);
    screen->cut = FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(before_answers); i++)
        add_depth(screen, before_answers[i]);

    gsize end = screen->text->len;
    add_depth(screen, CLA_DEPTH_ANSWERS);
    if (screen->cut) {
        g_autoptr(GString) hint = g_string_new(end > 0 ? "\n" : "");

        cla_terminal_add_paragraph(hint, 0, CLA_LOOK_DIM, screen->hint);
        g_string_insert(screen->text, (gssize) end,
                        g_string_append(hint, end > 0 ? "" : "\n")->str);
    }
    return cla_terminal_count_lines(screen->text->str) <= SCREEN_LINES;
}

/* The answers and their evidence are cut until they fit. Other sections come whole or not at all.
 */
static void fit(Screen *screen)
{
    const GPtrArray *sections = screen->document->sections;

    for (screen->most = SCREEN_LINES; !print(screen) && screen->most > 0;)
        screen->most--;
    for (guint i = 0; i < sections->len && screen->most == SCREEN_LINES; i++) {
        screen->wanted[i] = TRUE;
        screen->wanted[i] = !is_optional(sections->pdata[i]) || print(screen);
    }
    print(screen);
}

static void add_trouble(Screen *screen)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(screen->document);

    for (guint i = 0; i < findings->len; i++)
        if (((const ClaFinding *) findings->pdata[i])->severity >= CLA_SEVERITY_WARNING)
            add_finding(screen, findings->pdata[i]);
}

char *cla_screen_format(const ClaDocument *document, ClaVolume volume, const char *hint)
{
    g_autofree gboolean *wanted = g_new0(gboolean, document->sections->len);
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Screen screen = {document, G_MAXUINT, wanted, hint, g_string_new(NULL), .said = said};

    for (guint i = 0; i < document->sections->len; i++)
        wanted[i] = volume == CLA_VOLUME_WHOLE;
    if (volume == CLA_VOLUME_QUIET)
        add_trouble(&screen);
    else if (volume == CLA_VOLUME_SCREEN)
        fit(&screen);
    else
        print(&screen);
    return g_string_free(screen.text, FALSE);
}
