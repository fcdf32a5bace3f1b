#include "cli/command.h"
#include "core/error.h"
#include "engine/store.h"
#include "export/csv.h"

static gboolean is_known(const GPtrArray *runs, const char *name)
{
    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];
        g_autoptr(GPtrArray) benchmarks = cla_plan_list_offer(run->plan, run->system);

        for (guint j = 0; j < benchmarks->len; j++) {
            const ClaBenchmarkInfo *benchmark = benchmarks->pdata[j];

            if (g_str_equal(benchmark->name, name) || g_str_equal(benchmark->family, name))
                return TRUE;
        }
    }
    return g_str_equal(name, CLA_BENCHMARK_DISCOVER) || g_str_equal(name, CLA_BENCHMARK_RELEASE) ||
           g_str_equal(name, CLA_BENCHMARK_KERNEL);
}

static gboolean export_csv(char **paths, char **benchmarks, const char *csv_path, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(cla_record_unref);

    if (!csv_path)
        return cla_fail(error, CLA_ERROR_INPUT, "Say what to write: --csv FILE, or --csv -");
    if (!cla_command_check_output(csv_path, paths, error))
        return FALSE;
    for (; *paths; paths++) {
        ClaRun *run = cla_store_read(*paths, error);

        if (!run)
            return FALSE;
        g_ptr_array_add(runs, run);
    }
    for (char **name = benchmarks; name && *name; name++)
        if (!is_known(runs, *name))
            return cla_fail(error, CLA_ERROR_INPUT, "These runs know no benchmark or family “%s”",
                            *name);

    g_autofree char *csv = cla_csv_format(runs, benchmarks);
    return cla_command_write(csv_path, csv, error);
}

ClaExit cla_command_export(char ***arguments)
{
    g_autofree char *csv_path = NULL;
    g_auto(GStrv) benchmarks = NULL;
    const GOptionEntry entries[] = {
        {"csv", 0, 0, G_OPTION_ARG_FILENAME, &csv_path,
         "Write CSV to this file, or with - to standard output", "FILE"},
        {"bench", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &benchmarks,
         "Export only this benchmark, or family", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    return cla_command_parse(arguments, entries, "Turns stored runs into one CSV file.", "RUN…", 1,
                             G_MAXUINT, &error) &&
                   export_csv(*arguments, benchmarks, csv_path, &error)
               ? CLA_EXIT_OK
               : cla_command_fail(error);
}
