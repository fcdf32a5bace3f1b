#include "worker/channel.h"

#include "base/json.h"
#include "worker/backtrace.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Each announcement wakes the engine, which would take a core from what is being timed. */
#define REPEAT_MICROSECONDS 100000

static FILE *requests;
static ClaAnnouncement last;
static gint64 last_time;
static double expected;

gboolean cla_channel_open(void)
{
    for (int fd = CLA_PROTOCOL_FD; fd <= CLA_PROTOCOL_STATUS_FD; fd++)
        if (fcntl(fd, F_SETFD, FD_CLOEXEC) != 0)
            return FALSE;
    atexit(cla_backtrace_leave_status);
    requests = fdopen(CLA_PROTOCOL_FD, "r");
    return requests != NULL;
}

JsonObject *cla_channel_receive(void)
{
    g_autofree char *line = NULL;
    gsize capacity = 0;
    gssize length = getline(&line, &capacity, requests);

    last_time = 0;
    expected = 0;
    return length > 0 ? cla_json_parse(line, length, NULL) : NULL;
}

void cla_channel_send(const char *type, gconstpointer record)
{
    g_autofree char *line = cla_record_to_line(type, record);

    for (const char *rest = line; *rest;) {
        gssize written = write(CLA_PROTOCOL_FD, rest, strlen(rest));

        if (written < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        rest += MAX(written, 0);
    }
}

int cla_channel_measure_unread(void)
{
    int bytes = 0;

    return ioctl(CLA_PROTOCOL_FD, SIOCOUTQ, &bytes) == 0 ? bytes : 0;
}

static void announce(ClaAnnouncement next)
{
    gint64 now = g_get_monotonic_time();

    if (next.stage == last.stage && next.ours == last.ours && next.compiles == last.compiles &&
        now - last_time < REPEAT_MICROSECONDS)
        return;
    last = next;
    last.record.type = &cla_announcement_type;
    last_time = now;
    if (requests)
        cla_backtrace_arm();
    cla_channel_send("stage", &last);
}

void cla_channel_enter(ClaStage stage)
{
    announce((ClaAnnouncement){.stage = stage});
}

void cla_channel_enter_launch(double work, gboolean compiles)
{
    announce((ClaAnnouncement){
        .stage = CLA_STAGE_LAUNCH, .compiles = compiles, .work = work, .expected = expected});
}

void cla_channel_expect(double seconds)
{
    expected = seconds;
}

void cla_channel_enter_ours(ClaStage stage)
{
    announce((ClaAnnouncement){.stage = stage, .ours = TRUE});
}

ClaStage cla_channel_stage(void)
{
    return last.stage;
}
