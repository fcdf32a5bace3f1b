#include "cli/command.h"

#include <locale.h>
#include <stdio.h>

static const struct {
    const char *name;
    ClaExit (*run)(char ***arguments);
    const char *summary;
} commands[] = {
    {"list", cla_command_list, "List the OpenCL SDKs and their devices"},
    {"run", cla_command_run, "Measure them"},
    {"check", cla_command_check, "Find which SDK fails on what, and why"},
    {"report", cla_command_report, "Write a bug report for each failure of a run"},
    {"tune", cla_command_tune, "Search for faster kernel parameters"},
    {"export", cla_command_export, "Turn stored runs into CSV"},
    {"matrix", cla_command_matrix, "Describe a Matrix Market file"},
};

static void print_usage(FILE *stream)
{
    fputs("Usage: clarena-cli COMMAND [OPTION…]\n\n"
          "Runs the same verified kernels on every OpenCL SDK and device.\n\n",
          stream);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s%s\n", commands[i].name, commands[i].summary);
    fputs("\nclarena-cli COMMAND --help lists a command’s options.\n"
          "Exit status: 0 nothing misbehaved, 1 an SDK misbehaved, 2 bad usage or a fault of\n"
          "Clarena’s, 3 no usable device, 130 interrupted.\n",
          stream);
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";

    setlocale(LC_ALL, "");
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
        print_usage(stdout);
        return CLA_EXIT_OK;
    }
    if (g_str_equal(name, "--version")) {
        puts("clarena-cli " CLA_VERSION);
        return CLA_EXIT_OK;
    }
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].name)) {
            g_auto(GStrv) arguments = g_strdupv(argv + 1);

            return commands[i].run(&arguments);
        }
    }
    if (argc > 1)
        cla_command_say("clarena-cli: Unknown command “%s”", name);
    print_usage(stderr);
    return CLA_EXIT_ERROR;
}
