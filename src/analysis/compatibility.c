#include "analysis/compatibility.h"

#include <glib/gi18n.h>

static gboolean has_id(gconstpointer row, gconstpointer id)
{
    return g_str_equal(((const ClaRow *) row)->attempt->context, id);
}

static void add_column(ClaCompatibility *matrix, const GPtrArray *rows, const char *id)
{
    guint index = 0;

    if (!g_ptr_array_find_with_equal_func(matrix->columns, id, has_id, NULL) &&
        g_ptr_array_find_with_equal_func((GPtrArray *) rows, id, has_id, &index))
        g_ptr_array_add(matrix->columns, rows->pdata[index]);
}

static ClaCompatibilityLine *find_line(ClaCompatibility *matrix, const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;
    GArray *lines = matrix->lines;
    ClaCompatibilityLine line = {.name =
                                     job->kernel_file ? cla_job_label_case(job) : job->benchmark,
                                 .summary = row->benchmark ? row->benchmark->summary : ""};

    if (lines->len == 0 ||
        !g_str_equal(g_array_index(lines, ClaCompatibilityLine, lines->len - 1).name, line.name)) {
        line.cells = g_new0(ClaCompatibilityCell, matrix->columns->len);
        for (guint i = 0; i < matrix->columns->len; i++)
            line.cells[i].rows = g_ptr_array_new();
        g_array_append_val(lines, line);
    }
    return &g_array_index(lines, ClaCompatibilityLine, lines->len - 1);
}

static int weigh(const ClaRow *row)
{
    if (!cla_status_is_misbehaviour(row->status))
        return row->status == CLA_STATUS_OK;
    return 2 + CLA_FAULT_ACCURACY - (int) row->attempt->fault_rank;
}

ClaCompatibility *cla_compatibility_new(const ClaSystem *system, const GPtrArray *rows)
{
    ClaCompatibility *matrix = g_new(ClaCompatibility, 1);

    *matrix = (ClaCompatibility){g_ptr_array_new(),
                                 g_array_new(FALSE, FALSE, sizeof(ClaCompatibilityLine))};
    for (guint i = 0; i < system->contexts->len; i++)
        add_column(matrix, rows, ((ClaContext *) system->contexts->pdata[i])->id);
    for (guint i = 0; i < rows->len; i++)
        add_column(matrix, rows, ((ClaRow *) rows->pdata[i])->attempt->context);
    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];
        guint column = 0;

        g_ptr_array_find_with_equal_func(matrix->columns, row->attempt->context, has_id, &column);

        ClaCompatibilityCell *cell = &find_line(matrix, row)->cells[column];
        if (!cell->decisive || weigh(row) > weigh(cell->decisive)) {
            cell->decisive = row;
            cell->status = row->status;
        }
        g_ptr_array_add(cell->rows, row);
    }
    return matrix;
}

static void clear_line(const ClaCompatibility *matrix, const ClaCompatibilityLine *line)
{
    for (guint i = 0; i < matrix->columns->len; i++)
        g_ptr_array_unref(line->cells[i].rows);
    g_free(line->cells);
}

void cla_compatibility_keep_failures(ClaCompatibility *matrix)
{
    for (guint i = matrix->lines->len; i-- > 0;) {
        const ClaCompatibilityLine *line = &g_array_index(matrix->lines, ClaCompatibilityLine, i);
        gboolean failed = FALSE;

        for (guint j = 0; j < matrix->columns->len; j++)
            failed |= cla_compatibility_cell_is_amiss(&line->cells[j]);
        if (!failed) {
            clear_line(matrix, line);
            g_array_remove_index(matrix->lines, i);
        }
    }
}

void cla_compatibility_free(ClaCompatibility *matrix)
{
    for (guint i = 0; i < matrix->lines->len; i++)
        clear_line(matrix, &g_array_index(matrix->lines, ClaCompatibilityLine, i));
    g_array_unref(matrix->lines);
    g_ptr_array_unref(matrix->columns);
    g_free(matrix);
}

char *cla_compatibility_cell_describe(const ClaCompatibilityCell *cell, const char *word)
{
    const ClaRow *row = cell->decisive;

    if (row && row->failures > 0 && row->failures < row->tries)
        return g_strdup_printf(_("%s %u of %u"), word, row->failures, row->tries);
    return g_strdup(row ? word : "");
}

char *cla_compatibility_count(const GPtrArray *rows)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_autofree guint *counts = g_new0(guint, rows->len);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        const char *word = cla_row_status_label(rows->pdata[i], _("passed"));
        guint place = words->len;

        if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, &place))
            g_ptr_array_add(words, (gpointer) word);
        counts[place]++;
    }
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(text, "%s%s: %u", i ? " · " : "", (char *) words->pdata[i],
                               counts[i]);
    return g_string_free(text, FALSE);
}
