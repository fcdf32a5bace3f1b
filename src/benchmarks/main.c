/* clarena-worker [LIBRARY]: the only program that calls OpenCL. */
#include "benchmarks/registry.h"
#include "worker/channel.h"
#include "worker/server.h"

int main(int argc, char **argv)
{
    if (!cla_channel_open()) {
        g_printerr("clarena-worker is started by clarena and clarena-cli; run one of those.\n");
        return 2;
    }
    cla_server_run(cla_registry, argc > 1 ? argv[1] : "");
}
