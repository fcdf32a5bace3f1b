#include "export/sheet.h"

#include "base/json.h"
#include "base/text.h"

#include <math.h>

struct ClaSheet {
    GString *csv; /* NULL for JSON */
    JsonArray *lines;
    JsonObject *line; /* NULL until it has a cell */
    GPtrArray *names;
    guint column;
};

ClaCell cla_cell_text(const char *text)
{
    return (ClaCell){.text = cla_text_flat(text)};
}

ClaCell cla_cell_count(gint64 count)
{
    return (ClaCell){.whole = TRUE, .count = count};
}

ClaCell cla_cell_number(double number)
{
    return (ClaCell){.number = number};
}

static void append_text(GString *csv, const char *text)
{
    char first = text[strspn(text, " ")];
    g_autoptr(GString) cell = g_string_new(text);

    /* Spreadsheets evaluate a cell that starts like a formula, quoted or not. */
    if (first && strchr("=+-@", first))
        g_string_prepend_c(cell, '\'');
    g_string_replace(cell, "\"", "\"\"", 0);
    /* Some also split at semicolons. */
    g_string_append_printf(csv, strpbrk(text, "\",;") ? "\"%s\"" : "%s", cell->str);
}

static void append_number(GString *csv, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *point = strchr(g_ascii_formatd(digits, sizeof digits, "%.6g", value), '.');

    g_string_append(csv, digits);
    /* A spreadsheet with a decimal comma would take 182.345 for 182345, without a word. */
    if (point && strlen(point + 1) == 3)
        g_string_append_c(csv, '0');
}

static void put_csv(GString *csv, ClaCell cell)
{
    if (cell.text)
        append_text(csv, cell.text);
    else if (cell.whole)
        g_string_append_printf(csv, "%" G_GINT64_FORMAT, cell.count);
    else if (!isnan(cell.number))
        append_number(csv, cell.number);
    g_string_append_c(csv, ',');
}

static void put_json(ClaSheet *sheet, ClaCell cell)
{
    const char *name = sheet->names->pdata[sheet->column++];

    if (!sheet->line)
        sheet->line = cla_json_add_element(sheet->lines);
    if (cell.text)
        json_object_set_string_member(sheet->line, name, cell.text);
    else if (cell.whole)
        json_object_set_int_member(sheet->line, name, cell.count);
    else if (isfinite(cell.number))
        json_object_set_double_member(sheet->line, name, cell.number);
    else
        json_object_set_null_member(sheet->line, name);
}

void cla_sheet_put(ClaSheet *sheet, ClaCell cell)
{
    if (sheet->csv)
        put_csv(sheet->csv, cell);
    else
        put_json(sheet, cell);
    g_free(cell.text);
}

void cla_sheet_add_column(ClaSheet *sheet, const char *name)
{
    if (sheet->csv)
        cla_sheet_put(sheet, cla_cell_text(name));
    else
        g_ptr_array_add(sheet->names, g_strdup(name));
}

void cla_sheet_end_line(ClaSheet *sheet)
{
    if (sheet->csv)
        g_string_overwrite(sheet->csv, sheet->csv->len - 1, "\r\n");
    sheet->line = NULL;
    sheet->column = 0;
}

char *cla_sheet_format_csv(ClaSheetFunc fill, const ClaAnalysis *analysis)
{
    ClaSheet sheet = {.csv = g_string_new(NULL)};

    fill(&sheet, analysis);
    return g_string_free(sheet.csv, FALSE);
}

void cla_sheet_add_json(ClaSheetFunc fill, const ClaAnalysis *analysis, JsonArray *lines)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    fill(&(ClaSheet){.lines = lines, .names = names}, analysis);
}
