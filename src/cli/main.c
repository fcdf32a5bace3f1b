#include "base/paths.h"
#include "cli/command.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define ADDRESS(name) &cla_command_##name,
static const ClaCommand *const commands[] = {CLA_COMMANDS(ADDRESS)};

static char *format_usage(void)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s\n\n%s\n\n", _("Usage: clarena-cli COMMAND [OPTION…]"),
                    _("Runs the same verified kernels on every OpenCL SDK and device."));
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-9s%s\n", commands[i]->name, _(commands[i]->summary));
    g_string_append_printf(
        text, "\n%s\n",
        _("clarena-cli COMMAND --help lists a command’s options.\n"
          "Exit status: 0 nothing misbehaved, 1 an SDK misbehaved, 2 bad usage or a fault of\n"
          "Clarena’s, 3 no usable device, 130 interrupted."));
    return g_string_free(text, FALSE);
}

/* The next file to be opened would take a closed stream's place, and get its output. A reader that
 * has gone must not end a run either. Writing to both then fails, which is reported. */
static void secure_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    signal(SIGPIPE, SIG_IGN);
}

static ClaExit print(const char *text)
{
    g_autoptr(GError) error = NULL;

    return cla_command_write("-", text, &error) ? CLA_EXIT_OK : cla_command_fail(error);
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";

    secure_streams();
    g_log_writer_default_set_use_stderr(TRUE);
    cla_paths_set_up_locale();
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i]->name)) {
            g_auto(GStrv) arguments = g_strdupv(argv + 1);

            return commands[i]->run(&arguments);
        }
    }

    g_autofree char *usage = format_usage();

    if (g_str_equal(name, "--help") || g_str_equal(name, "-h"))
        return print(usage);
    if (g_str_equal(name, "--version"))
        return print("clarena-cli " CLA_VERSION "\n");
    if (argc > 1)
        cla_command_say(_("clarena-cli: Unknown command “%s”"), name);
    fputs(usage, stderr);
    return CLA_EXIT_ERROR;
}
