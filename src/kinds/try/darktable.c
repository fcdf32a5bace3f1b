/* darktable develops a noisy picture with three of the modules that gain most from OpenCL. */
#include "kinds/try/workload.h"

#include <glib/gi18n.h>

#define WIDTH 2400
#define HEIGHT 1600
#define SQUARE 64
#define NOISE 24

/* A module's parameters are its C struct, in hexadecimal. darktable converts older versions. */
static const struct {
    const char *name;
    int version;
    const char *parameters;
} modules[] = {
    /* Denoising: patches of 2, strength 50, luma 0.5, chroma 1. */
    {"nlmeans", 2, "00000040000048420000003f0000803f"},
    /* Local contrast: the local Laplacian filter, with every slider at 0.5. */
    {"bilat", 3, "010000000000003f0000003f0000003f0000003f"},
    /* Radius 2, amount 1, threshold 0.5. */
    {"sharpen", 1, "000000400000803f0000003f"},
};

/* Squares on two gradients. */
static GString *draw_picture(void)
{
    g_autoptr(GRand) noise = g_rand_new_with_seed(1);
    GString *picture = g_string_new(NULL);

    g_string_printf(picture, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int base = (x / SQUARE + y / SQUARE) % 2 ? 140 : 60;
            int tints[] = {60 * x / WIDTH, 60 * y / HEIGHT, 30};

            for (guint i = 0; i < G_N_ELEMENTS(tints); i++)
                g_string_append_c(picture, (char) (base + tints[i] + g_rand_int(noise) % NOISE));
        }
    }
    return picture;
}

static GString *write_history(void)
{
    GString *xmp = g_string_new(NULL);

    g_string_printf(xmp,
                    "<x:xmpmeta xmlns:x='adobe:ns:meta/'>\n"
                    "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\n"
                    "<rdf:Description rdf:about='' xmlns:darktable='http://darktable.sf.net/'\n"
                    " darktable:xmp_version='4' darktable:auto_presets_applied='1'\n"
                    " darktable:history_end='%zu' darktable:iop_order_version='2'>\n"
                    "<darktable:history><rdf:Seq>\n",
                    G_N_ELEMENTS(modules));
    for (guint i = 0; i < G_N_ELEMENTS(modules); i++)
        g_string_append_printf(xmp,
                               "<rdf:li darktable:num='%u' darktable:operation='%s'\n"
                               " darktable:enabled='1' darktable:modversion='%d'\n"
                               " darktable:params='%s'\n"
                               " darktable:multi_name='' darktable:multi_priority='0'/>\n",
                               i, modules[i].name, modules[i].version, modules[i].parameters);
    return g_string_append(
        xmp, "</rdf:Seq></darktable:history></rdf:Description></rdf:RDF></x:xmpmeta>\n");
}

static gboolean write_inputs(const char *folder, GError **error)
{
    g_autoptr(GString) picture = draw_picture();
    g_autoptr(GString) history = write_history();

    return cla_workload_write(folder, "picture.ppm", picture, error) &&
           cla_workload_write(folder, "history.xmp", history, error);
}

/* darktable's keys hold the letters and digits of a name, in lower case. */
static void add_setting(GStrvBuilder *words, const char *prefix, const char *name,
                        const char *value)
{
    g_autoptr(GString) setting = g_string_new(prefix);

    for (; *name; name++)
        if (g_ascii_isalnum(*name))
            g_string_append_c(setting, g_ascii_tolower(*name));
    g_string_append_printf(setting, "=%s", value);
    g_strv_builder_add_many(words, "--conf", setting->str, NULL);
}

static void add_arguments(GStrvBuilder *words, const ClaContext *context)
{
    g_strv_builder_add_many(words, "picture.ppm", "history.xmp", "result.ppm", "--core", "-d",
                            "perf", NULL);
    if (!context) {
        g_strv_builder_add(words, "--disable-opencl");
        return;
    }
    /* Its own benchmark must not switch OpenCL off, nor its list of platforms. */
    g_strv_builder_add_many(words, "-d", "opencl", "--conf", "opencl=TRUE", "--conf",
                            "opencl_checksum=OFF", "--conf", "clplatform_other=TRUE", NULL);
    add_setting(words, "clplatform_", context->platform, "TRUE");
    /* Version 4 takes a CPU only if it has settings for it, whose eighth says “not disabled”. */
    if (context->device_type != CLA_DEVICE_GPU)
        add_setting(words, "cldevice_v4_", context->device, "0 250 0 16 16 128 0 0 1");
}

const ClaWorkload cla_workload_darktable = {
    .name = "darktable",
    .executable = "darktable-cli",
    .summary = N_("The time is darktable’s own, for denoising, local contrast and sharpening of a "
                  "picture of 4 megapixels."),
    .write_inputs = write_inputs,
    .add_arguments = add_arguments,
    .result = "result.ppm",
    /* Its two paths are 0.06% apart on average, and over 1% only at the picture's border. */
    .leeway = {.sample_bytes = 2, .mean = 0.002, .far = 0.05},
    .figure = "pixel pipeline processing took ([0-9.]+) secs",
    .complaint = "(?i)(?:falling back to cpu|late opencl error|could ?n.t run module)[^\n]*",
};
