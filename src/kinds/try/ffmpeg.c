/* FFmpeg denoises a clip that it makes itself, with a filter that it has for OpenCL and the CPU. */
#include "kinds/try/workload.h"

#include <glib/gi18n.h>

#define CLIP "testsrc2=size=1280x720:rate=10:duration=1,format=yuv420p,noise=alls=12:allf=t"
#define SETTINGS "s=6:p=5:r=9"

static void add_arguments(GStrvBuilder *words, const ClaContext *context)
{
    g_strv_builder_add_many(words, "-hide_banner", "-nostats", "-benchmark", NULL);
    if (context)
        g_strv_builder_add_many(words, "-init_hw_device", "opencl=cl", "-filter_hw_device", "cl",
                                NULL);
    g_strv_builder_add_many(words, "-f", "lavfi", "-i", CLIP, "-vf",
                            context ? "hwupload,nlmeans_opencl=" SETTINGS
                                      ",hwdownload,format=yuv420p"
                                    : "nlmeans=" SETTINGS,
                            "-f", "rawvideo", "-y", "result.yuv", NULL);
}

const ClaWorkload cla_workload_ffmpeg = {
    .name = "ffmpeg",
    .executable = "ffmpeg",
    .summary = N_("The time is FFmpeg’s own, for denoising 10 frames of 1280×720 with nlmeans."),
    .add_arguments = add_arguments,
    .result = "result.yuv",
    /* The two filters are 0.1% apart on average, and more at edges. No denoising is 1.9% off. */
    .leeway = {.sample_bytes = 1, .mean = 0.003, .far = 0.12},
    .figure = "bench: .* rtime=([0-9.]+)s",
};
