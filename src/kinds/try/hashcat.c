/* hashcat tests itself, and then searches for passwords of eight letters by their MD4 hashes. Of
 * its kernels, that one compiles soonest. It has no CPU path. */
#include "kinds/try/workload.h"

#include "base/text.h"

#include <glib/gi18n.h>

/* It finds these in its first moments. */
static const char *const passwords[] = {"claaaaaa", "oraaaaaa", "znaaaaaa"};

/* Of those, and of one that it cannot find, so that it goes on for its whole time. */
static const char hashes[] = "086bbe8dc8e8da23412f22a14d7eb87d\n"
                             "9aef41a18cc4672d1ed4e93d41a29e9d\n"
                             "8e008bce48197b72254f6e59ed299661\n"
                             "ddaf4fcb82bf2bbe2537ab8f3b454603\n";

static gboolean write_inputs(const char *folder, GError **error)
{
    g_autoptr(GString) text = g_string_new(hashes);

    return cla_workload_write(folder, "hashes.txt", text, error);
}

static void add_arguments(GStrvBuilder *words, const ClaContext *context)
{
    g_strv_builder_add_many(words, "--hash-type=900", "--attack-mode=3",
                            "--optimized-kernel-enable", "--runtime=3", "--markov-disable",
                            "--backend-ignore-cuda", "--backend-ignore-hip", "--potfile-disable",
                            "--restore-disable", "--logfile-disable", "--status-json",
                            "--outfile=result.txt", "--outfile-format=2", NULL);
    if (context->device_type != CLA_DEVICE_GPU)
        g_strv_builder_add(words, "--opencl-device-types=1,3");
    g_strv_builder_add_many(words, "hashes.txt", "?l?l?l?l?l?l?l?l", NULL);
}

/* They may come in any order. */
static gboolean check(GBytes *result)
{
    g_autofree char *text = cla_text_from_bytes(result);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);

    for (guint i = 0; i < G_N_ELEMENTS(passwords); i++)
        if (!cla_text_listed(lines, passwords[i]))
            return FALSE;
    return g_strv_length(lines) == G_N_ELEMENTS(passwords);
}

const ClaWorkload cla_workload_hashcat = {
    .name = "hashcat",
    .executable = "hashcat",
    .summary =
        N_("The time is that of 1,000 million MD4 hashes, at the speed that hashcat reports."),
    .write_inputs = write_inputs,
    .add_arguments = add_arguments,
    .exit_status = 4,
    .result = "result.txt",
    .check = check,
    .figure = "\"speed\": ?([0-9]+)",
    .work = 1e9,
};
