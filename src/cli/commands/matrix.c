#include "cli/run/blocking-backend.h"
#include "present/text/reading-text.h"

#include <glib/gi18n.h>

static char *format_matrix(const ClaMatrixInfo *info, gboolean json)
{
    if (json)
        return cla_command_json(info);

    g_autofree char *reading = cla_reading_text(info->reading, "\n                ");
    char sum[G_ASCII_DTOSTR_BUF_SIZE];
    char norm[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf(_("Name            %s\n"
                             "Size            %zu × %zu\n"
                             "Entries         %zu\n"
                             "Row lengths     %zu to %zu, median %zu\n"
                             "Empty rows      %zu\n"
                             "Sum             %s\n"
                             "Frobenius norm  %s\n"
                             "Read as         %s\n"),
                           info->name, (gsize) info->rows, (gsize) info->cols, (gsize) info->nnz,
                           (gsize) info->shortest_row, (gsize) info->longest_row,
                           (gsize) info->median_row, (gsize) info->empty_rows,
                           g_ascii_formatd(sum, sizeof sum, "%.12g", info->sum),
                           g_ascii_formatd(norm, sizeof norm, "%.12g", info->frobenius), reading);
}

static ClaExit run_command(char ***arguments)
{
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(
            arguments, entries,
            N_("Describes a sparse matrix: Matrix Market, Harwell-Boeing, Rutherford-Boeing, "
               "SciPy’s .npz or an edge list, which may be packed or in an archive."),
            "FILE", 1, 1, &error))
        return cla_command_fail(error);

    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(FALSE);
    g_autoptr(ClaMatrix) matrix = cla_blocking_backend_load_matrix(blocking, **arguments, &error);
    g_autofree char *text = matrix ? format_matrix(matrix->info, json) : NULL;

    return text && cla_command_write("-", text, &error) ? CLA_EXIT_OK : cla_command_fail(error);
}

const ClaCommand cla_command_matrix = {"matrix", run_command, N_("Describe a matrix file")};
